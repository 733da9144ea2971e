// The live table: it follows the hand, and gives a seated player the buttons that are legal.

import { $, el, refill } from "./dom.js";
import { Feed, backOff } from "./feed.js";
import { amount, watchDisplay } from "./format.js";
import { Scene, drawConnection, drawEnd, drawSizes, hundredths, root, typed } from "./scene.js";

const DWELL = { board: 700, show: 600, award: 1400 };
const LABELS = {
  fold: "Fold", check: "Check", call: "Call", bet: "Bet", raise: "Raise to",
  show: "Show", muck: "Muck", run_twice: "Run it twice", run_once: "Run it once",
};
const BAD_LINK = "This link is not, or no longer, good for a seat. Ask your host for a new one.";

const [, guestTable, token] = (!root.dataset.table && location.hash.match(/^#([\da-f-]{36})\/([\w-]+)$/)) || [];
const scene = new Scene();
const onEnd = (problem) => drawEnd(root.dataset.table ? problem : { detail: BAD_LINK });
const feed = new Feed(guestTable ?? root.dataset.table, token, { onView, onConnection: drawConnection, onEnd });
const [input, slider, title] = [$("#amount"), $("#size-slider"), document.title];
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

let view;
let step = 0;
let timer = null;
let turn = null; // the turn that the size was set for
let isSending = false;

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
  refill($("#actions"), `${thisTurn} ${keys}`, () => keys.map(key));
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

function showRefusal(text) {
  $("#refusal").textContent = text;
  $("#refusal").hidden = !text;
}

/** Send a request. Only an action is retried, since its number makes a repeat harmless. */
async function send(method, path, body) {
  isSending = true;
  showRefusal("");
  drawAmounts();
  for (let tries = 0; ; tries++) {
    try {
      const answer = await feed.send(method, path, body);
      // A conflict means that the table has moved on, which the next view will show.
      showRefusal(answer.ok || answer.status === 409 ? "" : answer.body.detail);
      await feed.refresh();
      break;
    } catch {
      showRefusal(body?.number ? "No connection. Your move will be sent when it returns." : "No connection. Try again.");
      if (!body?.number) break;
      await backOff(tries);
    }
  }
  isSending = false;
  drawAmounts();
}

const ownSeat = () => `${feed.table}/seats/${view.seat}`;
const commands = {
  deal: () => send("POST", `${feed.table}/hands`, {}),
  away: () => send("PATCH", ownSeat(), { is_away: !ownSitting().is_away }),
  rebuy: () => confirm(`Add ${amount(view.table.stack)} to your stack?`) && send("POST", `${ownSeat()}/rebuys`, {}),
  leave: () => confirm("Leave the table?") && send("DELETE", ownSeat()),
};

function act(type) {
  const to = ["bet", "raise"].includes(type) ? typed(input) : undefined;
  send("POST", `/hands/${view.hand}/actions`, { number: view.next_number, seat: view.seat, type, to });
}

function drawActionClock() {
  const deadline = view?.table.deadline;
  $("#clock").hidden = !deadline;
  if (deadline) $("#clock progress").value = (Date.parse(deadline) - Date.now() - feed.clockSkew) / (1000 * view.table.clock || 1);
}

document.addEventListener("click", ({ target }) => {
  const { do: name, size } = target.closest("button")?.dataset ?? {};
  if (size) setSize(ownChoice().sizes[size]);
  else if (name && !isSending) (commands[name] ?? act)(name);
});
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
