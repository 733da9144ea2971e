// The live table: it follows the hand, and gives a seated player the buttons that are legal.

import { $, el, refill } from "./dom.js";
import { guardAgainstDoubleTaps, hold } from "./double_tap.js";
import { Feed, askForLogin, backOff, randomName } from "./feed.js";
import { amount, watchDisplay } from "./format.js";
import { Scene, drawConnection, drawEnd, drawSizes, hundredths, root, typed } from "./scene.js";

const DWELL = { board: 700, show: 600, award: 1400 };
const LABELS = {
  fold: "Fold", check: "Check", call: "Call", bet: "Bet", raise: "Raise to",
  show: "Show", muck: "Muck", run_twice: "Run it twice", run_once: "Run it once",
};
const KEPT_FOR = 3_600_000; // well within the time for which the server remembers a key
const BAD_LINK = "This link is not, or no longer, good for a seat. Ask your host for a new one.";

const [, guestTable, token] = (!root.dataset.table && location.hash.match(/^#([\da-f-]{36})\/([\w-]+)$/)) || [];
const scene = new Scene();
const feed = new Feed(guestTable ?? root.dataset.table, token, { onView, onConnection: drawConnection, onLogin: askForLogin, onEnd });
const [input, slider, title] = [$("#amount"), $("#size-slider"), document.title];
const PENDING = `burncard:pending:${feed.table}:${token?.slice(-6)}`;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let view;
let step = 0;
let timer = null;
let noticeTimer = null;
let turn = null; // the turn that the size was set for
let isSending = false;
let isLeaving = false;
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
  view = fresh;
  scene.setUp(view);
  if (!wasWatching || document.hidden || reducedMotion.matches) step = last();
  else step = isSameHand ? Math.min(step + !timer, last()) : 0;
  draw();
  if (!wasWatching) resumePending();
}

function onEnd(problem) {
  const detail = isLeaving ? "You have left the table." : root.dataset.table ? problem.detail : BAD_LINK;
  drawEnd({ detail });
  $("#ended").classList.toggle("error", !isLeaving);
}

/** Draw the current step, and then one by one any that came with it, as in a run-out. */
function draw() {
  scene.draw(step);
  drawPad();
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
  const canDeal = !view.prompt && step === last() && view.may_deal && view.table.mode === "dealt" && view.table.seats.length > 1;
  const thisTurn = choice && `${view.hand} ${view.next_number}`;
  if (thisTurn && thisTurn !== turn) beginTurn(choice);
  turn = thisTurn;
  document.title = choice ? `Your turn · ${title}` : title;
  $("#sizing").hidden = !choice || !(choice.sizes.minimum < choice.sizes.all_in);
  if (choice) drawSizes(choice);

  const keys = choice ? choice.legal.map((type) => [type, LABELS[type]]) : [];
  if (!choice && own?.is_away) keys.push(["away", "I'm back"]);
  else if (!choice && own?.stack === 0 && !view.prompt && view.table.kind === "cash") keys.push(["rebuy", "Rebuy"]);
  if (canDeal) keys.push(["deal", view.hand ? "Next hand" : "Deal"]);
  refill($("#actions"), `${thisTurn} ${keys}`, () => keys.map((each) => hold(key(each))));
  drawAmounts();
  $("#waiting").textContent = keys.length ? "" : waitingFor();
  $("#own-seat").hidden = !own;
  $("[data-do=away]", $("#own-seat")).textContent = own?.is_away ? "I'm back" : "Sit out";
  $("#not-seated")?.toggleAttribute("hidden", Boolean(own));
  root.classList.toggle("playing", Boolean(own));
}

const key = ([name, label]) =>
  el(["bet", "raise", "deal", "show"].includes(name) ? "button.primary" : "button", { type: "button", "data-do": name }, el("span", label), " ", el("b"));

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
  if (view.table.is_closed) return "This table is closed.";
  if (view.prompt) return view.seat && !view.is_dealt_in ? "You will be dealt in soon." : "";
  if (step < last()) return "";
  return view.table.seats.length < 2 ? "Waiting for players." : "Waiting for the next deal.";
}

function beginTurn({ sizes }) {
  const [min, max, chip] = [sizes.minimum ?? 0, sizes.all_in ?? 0, view.table.chip].map(hundredths);
  Object.assign(slider, { min, max, step: chip });
  setSize(sizes.minimum ?? "");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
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
    isLeaving &&= is_away;
    send({ method: "PATCH", path: ownSeat(), body: { is_away }, done: is_away ? "You are sitting out." : "You are back." });
  },
  rebuy() {
    const sum = amount(view.table.stack);
    const done = `You have bought ${sum}${view.prompt ? ", to play from the next hand" : ""}.`;
    if (confirm(`Add ${sum} to your stack?`)) send({ path: `${ownSeat()}/rebuys`, key: randomName(), kept: "rebuy", done });
  },
  leave() {
    if (!confirm("Leave the table?")) return;
    isLeaving = true;
    const done = view.prompt && view.is_dealt_in ? "You leave when this hand is over." : "You have left the table.";
    send({ method: "DELETE", path: ownSeat(), done });
  },
};

function act(type) {
  const to = ["bet", "raise"].includes(type) ? typed(input) : undefined;
  send({ path: `/hands/${view.hand}/actions`, body: { number: view.next_number, seat: view.seat, type, to }, kept: "move" });
}

function drawActionClock() {
  const deadline = view?.table.deadline;
  $("#clock").hidden = !deadline;
  if (deadline) $("#clock progress").value = (Date.parse(deadline) - Date.now() - feed.clockSkew) / (1000 * view.table.clock || 1);
}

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
setInterval(drawActionClock, 250);
watchDisplay(() => view && onView(view));
if (guestTable || root.dataset.table) feed.follow();
else onEnd();
