// The live table: it follows the hand, and gives a seated player the buttons that are legal.

import { Advance } from "./advance.js";
import { $, el, refill } from "./dom.js";
import { guardAgainstDoubleTaps, hold } from "./double_tap.js";
import { Feed, askForLogin, backOff, randomName } from "./feed.js";
import { amount, card, watchDisplay } from "./format.js";
import { drawHosting } from "./hosting.js";
import { Log } from "./log.js";
import { Scene, drawConnection, drawEnd, drawSizes, hundredths, root, typed } from "./scene.js";
import { drawTournament, findTable, outcomeOf, whyWaiting } from "./tournament.js";
import { announceTurn, drawTurnClock } from "./turn.js";

const DWELL = { board: 700, show: 600, award: 1400 };
const LABELS = {
  fold: "Fold", check: "Check", call: "Call", bet: "Bet", raise: "Raise to",
  show: "Show", muck: "Muck", run_twice: "Run it twice", run_once: "Run it once",
};
const KEPT_FOR = 3_600_000; // well within the time for which the server remembers a key
const BAD_LINK = new URLSearchParams(location.search).has("practice")
  ? "This practice table has had its time. For another, tap “Play a hand” in the demo club."
  : "This link is not, or no longer, good for a seat. Ask your host for a new one.";

const KEYS = { f: "fold", c: "call check" };
const LINGER = 2500; // a player who is moved sees their last hand end first
const IDLE_POLL = 5000; // a tournament's pauses and breaks do not change its tables

const isGuest = !root.dataset.table && !root.dataset.event;
const [, isEntry, linked, token] = (isGuest && location.hash.match(/^#(event\/)?([\da-f-]{36})\/([\w-]+)$/)) || [];
const event = isEntry ? linked : root.dataset.event;
const advance = new Advance();
const scene = new Scene();
const feed = new Feed(linked ?? (root.dataset.table || event), token, { onView, onConnection: drawConnection, onLogin: askForLogin, onEnd });
const [input, slider, title] = [$("#amount"), $("#size-slider"), document.title];
const PENDING = `burncard:pending:${feed.table}:${token?.slice(-6)}`;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let view;
let step = 0;
let timer = null;
let noticeTimer = null;
let turn = null; // the turn that the size was set for
let isSending = false;
let followsSeat = Boolean(event); // to other tables, which one who came to watch this one does not
let moving = null;
let dealKey = {}; // the `key` of every try to deal the hand `after` this one

const last = () => view.replay.frames.length - 1;
const ownSitting = () => view.table.seats.find(({ seat }) => seat === view.seat);

function ownChoice() {
  const choice = view.prompt?.choices[0];
  const isOwn = view.is_dealt_in && choice?.seat === view.seat && choice.legal[0] in LABELS;
  return isOwn && step === last() ? choice : null;
}

function onView(fresh) {
  const isSameHand = view?.hand === fresh.hand;
  const wasWatching = Boolean(view);
  const isNewTable = wasWatching && view.table.id !== fresh.table.id;
  if (isNewTable && fresh.seat) say(`You have moved to ${fresh.table.name}.`, { isDone: true });
  view = fresh;
  scene.setUp(view);
  advance.follow(view);
  followsSeat ||= Boolean(view.seat);
  feed.listensWhenHidden = Boolean(view.seat) && view.table.mode === "dealt";
  if (!wasWatching || isNewTable || document.hidden || reducedMotion.matches) step = last();
  else step = isSameHand ? Math.min(step + !timer, last()) : 0;
  draw();
  if (!wasWatching) resumePending();
}

const leftWith = (result) => `You have left the table ${result ? `${amount(Math.abs(result))} ${result > 0 ? "up" : "down"}` : "even"}.`;

async function onEnd(problem) {
  const own = token && !isEntry && (await feed.send("GET", "/seat").catch(() => null));
  const hasLeft = Boolean(own?.ok && own.body.has_left);
  drawEnd({ detail: hasLeft ? leftWith(own.body.result) : isGuest ? BAD_LINK : problem.detail });
  $("#ended").classList.toggle("error", !hasLeft);
  $("#options").hidden = true;
  document.title = title;
}

/** Go to the player's new table or, when the one being watched has closed, to another. */
function followMove() {
  const { tournament, table } = view;
  const next = (followsSeat && tournament?.table) || (table.is_closed && tournament?.tables[0]);
  if (!next || next === table.id || moving || step < last()) return;
  moving = setTimeout(() => {
    moving = null;
    feed.moveTo(next);
  }, view.prompt || reducedMotion.matches ? 0 : LINGER);
}

/** Draw the current step, and then one by one any that came with it, as in a run-out. */
function draw() {
  scene.draw(step);
  drawPad();
  drawHosting(view, send);
  drawTournament(view.tournament);
  followMove();
  if (timer || step === last()) return;
  timer = setTimeout(() => {
    timer = null;
    step = Math.min(step + 1, last());
    draw();
  }, DWELL[view.replay.frames[step].kind] ?? 300);
}

function drawPad() {
  const choice = ownChoice();
  const own = ownSitting();
  const canDeal = !view.prompt && step === last() && view.may_deal && view.table.mode === "dealt" && !view.table.auto_deal && !view.place && view.table.seats.length > 1;
  const outcome = step < last() ? "" : view.result === null ? outcomeOf(view.place, view.tournament) : leftWith(view.result);
  Object.assign($("#outcome"), { textContent: outcome, hidden: !outcome });
  const thisTurn = choice && `${view.hand} ${view.next_number}`;
  const isNewTurn = thisTurn && thisTurn !== turn;
  turn = thisTurn;
  if (isNewTurn) beginTurn(choice);
  document.title = `${choice ? "Your turn · " : ""}${isGuest ? view.table.name : title}`;
  $("#sizing").hidden = !choice || !(choice.sizes.minimum < choice.sizes.all_in);
  if (choice) drawSizes(choice);

  const keys = choice ? choice.legal.map((type) => [type, LABELS[type]]) : [];
  if (!choice && own?.is_away && !view.place) keys.push(["away", backLabel(own)]);
  else if (own?.stack === 0 && view.rebuy && !(view.prompt && view.is_dealt_in)) keys.push(["rebuy", "Rebuy"]);
  if (view.may_show && step === last()) keys.push(["reveal", "Show my cards"]);
  if (view.tournament?.may_re_enter) keys.push(["reEnter", "Re-enter"]);
  if (canDeal) keys.push(["deal", view.hand ? "Next hand" : "Deal"]);
  refill($("#actions"), `${thisTurn} ${keys}`, () => keys.map((each) => hold(key(each))));
  drawAmounts();
  drawUnshown(step === last() ? view.unshown : []);
  $("#game-note").textContent = step === last() && !view.table.is_closed ? view.game_note : $("#game-note").textContent;
  advance.draw(!keys.length);
  $("#waiting").textContent = choice || canDeal || outcome ? "" : waitingFor();
  $("#last-hand").hidden = !view.last_hand || view.table.mode !== "dealt";
  $("#own-seat").hidden = !own;
  $("[data-do=rebuy]", $("#own-seat")).hidden = !view.rebuy;
  $("[data-do=leave]").hidden = Boolean(view.tournament);
  $("[data-do=away]", $("#own-seat")).textContent = own?.is_away ? backLabel(own) : "Sit out";
  $("#not-seated")?.toggleAttribute("hidden", Boolean(own));
  $("#invite")?.toggleAttribute("hidden", !own || view.table.seats.length > 1);
  root.classList.toggle("playing", Boolean(own));
}

const backLabel = ({ is_leaving }) => (is_leaving ? "Stay after all" : "I'm back");

const key = ([name, label]) =>
  el(["bet", "raise", "deal", "show"].includes(name) ? "button.primary" : "button", { type: "button", "data-do": name }, el("span", label), " ", el("b"));

function drawUnshown(cards) {
  const show = (name) => () => isSending || send({ path: `/hands/${view.hand}/show`, body: { cards: [name] } });
  const keys = () => cards.map((name) => hold(el("button", { type: "button", onclick: show(name) }, el("span.inline-cards", card(name)))));
  refill($("#show-some"), `${view.hand} ${cards}`, () => (cards.length > 1 ? [el("span", "Or just"), keys()] : []));
}

function drawAmounts() {
  const choice = ownChoice();
  const sums = { call: choice?.call, bet: typed(input), raise: typed(input) };
  for (const button of $("#actions").children) {
    const sum = sums[button.dataset.do];
    $("b", button).textContent = sum ? amount(sum) : "";
    button.disabled = isSending || sum === 0;
  }
}

function waitingFor() {
  const { table, tournament } = view;
  const own = ownSitting();
  if (table.is_closed) return "This table is closed.";
  if (own?.is_leaving) return "You leave when this hand is over.";
  if (own?.is_away) return "You are sitting out.";
  if (table.is_playing) return own?.stack && !view.is_dealt_in ? "You will be dealt in soon." : "";
  if (step < last()) return "";
  if (table.is_paused) return table.has_failed ? "A fault has paused this table." : "The host has paused the table.";
  if (tournament) return whyWaiting(tournament);
  const isStuck = table.seats.length < 2 || (table.auto_deal && !table.next_deal_at);
  return isStuck ? "Waiting for players." : table.auto_deal ? "" : "Waiting for the next deal.";
}

function beginTurn({ sizes, legal }) {
  const [min, max, chip] = [sizes.minimum ?? 0, sizes.all_in ?? 0, view.table.chip].map(hundredths);
  Object.assign(slider, { min, max, step: chip });
  setSize(sizes.minimum ?? "");
  const chosen = advance.take(legal);
  if (chosen) act(chosen);
  else announceTurn();
}

function setSize(total) {
  input.value = total;
  slider.value = hundredths(total);
  drawAmounts();
}

function say(text, { isDone = false } = {}) {
  const notice = Object.assign($("#refusal"), { textContent: text, hidden: !text, className: `notice ${isDone ? "success" : "warning"}` });
  clearTimeout(noticeTimer);
  if (isDone) noticeTimer = setTimeout(() => (notice.hidden = true), 6000);
}

/** Keep the request on its way, or null, through a reload or a login in this tab. */
function keepPending(request) {
  try {
    sessionStorage.setItem(PENDING, JSON.stringify(request && { at: Date.now(), ...request }));
  } catch {
    // Storage is off: the request lasts as long as the page.
  }
}

function resumePending() {
  try {
    const request = JSON.parse(sessionStorage.getItem(PENDING));
    if (request && Date.now() - request.at < KEPT_FOR) send(request);
  } catch {
    // Storage is off, so nothing was kept.
  }
}

/**
 * Send a request, and say how it went. One with a `kept` name is sent until it is answered: its
 * action's number or its `key` makes a repeat harmless.
 */
async function send(request) {
  const { method = "POST", path, body = {}, key, kept, done = "" } = request;
  isSending = true;
  say("");
  drawAmounts();
  if (kept) keepPending(request);
  let answer;
  for (let tries = 0; !answer; tries++) {
    try {
      answer = await feed.send(method, path, body, key);
    } catch {
      const [trouble, until] = feed.needsLogin ? ["You are logged out.", "you have logged in"] : ["No connection.", "it returns"];
      say(`${trouble} ${kept ? `Your ${kept} will be sent when ${until}.` : "Try again."}`);
      if (!kept) break;
      await backOff(tries);
    }
  }
  if (answer) {
    keepPending(null);
    say(answer.ok ? done : whyNot(answer.body), { isDone: answer.ok });
    await feed.refresh().catch(() => drawConnection(false));
  }
  isSending = false;
  drawAmounts();
}

function whyNot({ code, detail }) {
  if (code === "out_of_date") return "Your move was not taken: the hand had moved on before it arrived.";
  // Somebody else asked for the hand first.
  return code === "hand_in_play" ? "" : detail;
}

const ownSeat = () => `${feed.table}/seats/${view.seat}`;
const commands = {
  deal() {
    if (dealKey.after !== view.hand) dealKey = { after: view.hand, key: randomName() };
    send({ path: `${feed.table}/hands`, key: dealKey.key });
  },
  away() {
    const is_away = !ownSitting().is_away;
    send({ method: "PATCH", path: ownSeat(), body: { is_away }, done: is_away ? "You are sitting out." : "You are back." });
  },
  rebuy() {
    const sum = amount(view.rebuy);
    const done = `You have bought ${sum}${view.prompt ? ", to play from the next hand" : ""}.`;
    if (confirm(`Add ${sum} to your stack?`)) send({ path: `${ownSeat()}/rebuys`, key: randomName(), kept: "rebuy", done });
  },
  leave() {
    if (confirm("Leave the table?")) send({ method: "DELETE", path: ownSeat() });
  },
  reveal: () => send({ path: `/hands/${view.hand}/show` }),
  reEnter: () => send({ path: `/events/${view.tournament.event}/entries`, key: randomName(), done: "You are in again." }),
};

function act(type) {
  const to = ["bet", "raise"].includes(type) ? typed(input) : undefined;
  send({ path: `/hands/${view.hand}/actions`, body: { number: view.next_number, seat: view.seat, type, to }, kept: "move" });
}

async function showLastHand() {
  const answer = await feed.send("GET", `/hands/${view.last_hand}/replay`).catch(() => null);
  if (!answer?.ok) return say("The last hand could not be fetched. Try again.");
  const log = new Log($("#last-hand-dialog ol"));
  $("#last-hand-dialog").showModal();
  log.setUp(answer.body.frames);
  log.draw(answer.body.frames.length - 1);
}

function onKey(pressed) {
  if (pressed.ctrlKey || pressed.metaKey || pressed.altKey || pressed.repeat || !ownChoice() || $("dialog[open]")) return;
  const press = (names) => $(names.split(" ").map((name) => `#actions [data-do=${name}]`).join())?.click();
  const letter = pressed.key.toLowerCase();
  if (letter === "enter" && pressed.target === input) press("bet raise");
  else if (letter === "r") input.select();
  else if (letter in KEYS) press(KEYS[letter]);
  else return;
  pressed.preventDefault();
}

document.addEventListener("keydown", onKey);
$("#last-hand").addEventListener("click", showLastHand);
document.addEventListener("click", ({ target }) => {
  const { do: name, size } = target.closest("button")?.dataset ?? {};
  if (size) setSize(ownChoice().sizes[size]);
  if (!name || isSending) return;
  $("#options").open = false;
  (commands[name] ?? act)(name);
});
guardAgainstDoubleTaps($("#player-pad"));
slider.addEventListener("input", () => setSize(slider.valueAsNumber / 100));
input.addEventListener("input", () => {
  slider.value = hundredths(typed(input));
  drawAmounts();
});
addEventListener("hashchange", () => location.hash !== "#main" && location.reload());
setInterval(() => view && drawTurnClock(view, Date.now() + feed.clockSkew), 250);
setInterval(() => view?.tournament?.status === "running" && !view.prompt && feed.refresh().catch(() => {}), IDLE_POLL);
watchDisplay(() => view && onView(view));
if (event) {
  const table = await findTable(feed, event);
  if (table) feed.table = `/tables/${table}`;
  if (table) feed.follow();
} else if (linked || root.dataset.table) feed.follow();
else onEnd();
