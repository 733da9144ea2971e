// The scorekeeper. A key makes a loose tap ("Eva, half the pot"); the engine makes it exact.

import { drawDivision } from "./division.js";
import { $, el, fill, refill } from "./dom.js";
import { guardAgainstDoubleTaps } from "./double_tap.js";
import { Feed, askForLogin } from "./feed.js";
import { chips, phrase, watchDisplay } from "./format.js";
import { BOARD, drawKeypad } from "./keypad.js";
import { forget, prepareForOffline, remember, remembered } from "./offline.js";
import { Picker } from "./picker.js";
import { Scene, drawConnection, drawEnd, hundredths, root, typed } from "./scene.js";
import { Taps } from "./taps.js";

const LAG = 500; // after so long without an answer, the keys stop trusting the last view
const MODES = { decision: "bets", board: "cards", showdown: "cards", vote: "vote", winner: "winner" };
const AFTER_TAP = { show: "cards", muck: "cards", win_low: "winner", win: "deal", misdeal: "deal" };
const WORDS = {
  fold: "fold", check_or_call: "check or call", bet_or_raise: "to", close_round: "the rest pass",
  board: "board", show: "show", muck: "muck", win: "winner", win_low: "low winner", undo: "undo", deal: "next hand",
  misdeal: "misdeal", run_once: "run it once", run_twice: "run it twice",
  minimum: "the minimum", half_pot: "half the pot", pot: "the pot", all_in: "all-in",
};

const scene = new Scene({ onPick: pick, pickHint: "pick this player" });
const feed = new Feed(root.dataset.table, null, { onView, onConnection, onLogin, onEnd });
const taps = new Taps(feed, draw);
const picker = new Picker(onCard);
const [input, ruling] = [$("#amount"), $("#ruling")];

let view;
let isUp = true;
let tappedAt = 0;
let chosen = {}; // since the last tap: `mode`, `seat`, `winners` and `hasNoLow`
let options = {}; // for the next deal

function onView(fresh) {
  // The page's own parts, such as a tournament's moves, fetch themselves again at this.
  if (!fresh.isRemembered && JSON.stringify(fresh.table) !== JSON.stringify(view?.table)) document.body.dispatchEvent(new Event("table-changed"));
  view = fresh;
  if (!view.isRemembered) {
    remember(view);
    scene.setUp(view);
  }
  draw();
}

function onConnection(up) {
  isUp = up;
  if (!up && !feed.needsLogin) view ??= remembered();
  if (view) draw();
  else drawConnection(up, feed.needsLogin && "Logged out");
}

function onLogin(isNeeded) {
  askForLogin(isNeeded);
  if (isNeeded) forget();
  draw();
}

function onEnd(problem) {
  forget();
  drawEnd(problem);
}

/**
 * Work out what the keypad should show. `isUnsynced` means that taps are still waiting for the
 * server, so the last view is stale and the next keys are guessed from the last tap. So it is too
 * on a page that was loaded without a network, which only remembers who sits where.
 */
function padState() {
  const lastTap = taps.waiting.at(-1);
  const isLate = Boolean(lastTap) && !taps.refusal && (!isUp || Date.now() - tappedAt >= LAG);
  const isUnsynced = isLate || Boolean(view.isRemembered);
  const prompt = isUnsynced || (ruling.checked && view.prompt?.stage === "decision") ? null : view.prompt;
  const stage = view.prompt?.winner?.has_begun ? "winner" : (view.prompt?.stage ?? view.stage);
  const guess = isLate ? (AFTER_TAP[lastTap.type] ?? "bets") : (MODES[stage] ?? "deal");
  const isOpen = chosen.mode !== "bets" || isUnsynced || view.prompt?.stage === "decision";
  const mode = (isOpen && chosen.mode) || guess;
  const isNewHand = taps.waiting.some(({ type }) => type === "deal");
  const seats = isNewHand && isUnsynced ? view.table.seats : view.replay.frames.at(-1).seats;
  const isBoard = isUnsynced ? (isLate ? guess !== "cards" : view.stage !== "showdown") : prompt?.board && prompt.stage !== "showdown";
  const target = chosen.seat ?? (isBoard ? BOARD : prompt?.stage === "showdown" ? prompt.choices[0].seat : null);
  const game = isNewHand && isUnsynced ? anyOf(view.games_ahead) : view.game;
  const due = target === BOARD ? prompt?.board?.cards : game.hole_cards;
  const isLowOpen = prompt?.winner ? Boolean(prompt.winner.low) : game.has_low && !["win", "win_low"].includes(lastTap?.type);
  const asksLow = isLowOpen && !chosen.hasNoLow;
  const contest = prompt?.winner?.[asksLow ? "low" : "high"];
  return { view, prompt, isUnsynced, mode, seats, target, game, due, asksLow, contest, options, seat: chosen.seat, winners: chosen.winners ?? [], picked: picker.cards };
}

/** Merge the games that an unsent deal may turn out to be, so that the keys suit them all. */
function anyOf(games) {
  return games.reduce((one, other) => ({
    hole_cards: one.hole_cards === other.hole_cards ? one.hole_cards : undefined,
    ranks: one.ranks.length > other.ranks.length ? one.ranks : other.ranks,
    has_low: one.has_low || other.has_low,
  }));
}

function cardsInUse() {
  const { boards, seats } = view.replay.frames.at(-1);
  const sinceDeal = taps.waiting.findLastIndex(({ type }) => type === "deal" || type === "undo");
  const drawn = sinceDeal < 0 ? [...boards.flat(), ...seats.flatMap(({ cards }) => cards ?? [])] : [];
  return [...drawn, ...taps.waiting.slice(sinceDeal + 1).flatMap(({ cards }) => cards ?? [])];
}

function draw() {
  if (!view) return;
  const pad = padState();
  const count = taps.waiting.length;
  root.hidden = !$("#ended").hidden;
  root.classList.toggle("keys-only", Boolean(view.isRemembered));
  if (!view.isRemembered) {
    scene.draw();
    scene.table.mark(pad.mode === "winner" ? pad.winners : [pad.seat]);
    drawDivision($("#division"), view.replay.frames.at(-1));
  }
  drawKeypad(pad);
  picker.draw(cardsInUse(), pad.game.ranks);
  drawRefusal();
  drawConnection(isUp && !pad.isUnsynced, pad.isUnsynced && count ? `${count} ${count === 1 ? "tap" : "taps"} kept` : feed.needsLogin && "Logged out");
  root.classList.toggle("behind", pad.isUnsynced);
  $("#keeper-pad").ariaBusy = count > 0 && !pad.isUnsynced && !taps.refusal;
  if (pad.isUnsynced) {
    fill($("#sentence"), count ? ["Kept: ", phrase(describeTap(taps.waiting.at(-1)))] : "The table is drawn when the network is back.");
    $("#aside").textContent = `Carry on. It is all sent once ${feed.needsLogin ? "you have logged in" : "the network is back"}.`;
  }
}

function describeTap({ type, seat, to, size, cards }) {
  const name = view.table.seats.find((each) => each.seat === seat)?.player;
  const what = size ? WORDS[size] : to ? `${WORDS[type]} ${chips(to)}` : WORDS[type];
  return [name ? `${name}, ` : "", what, ...(cards?.length ? [" ", cards] : [])];
}

function drawRefusal() {
  const { refusal, waiting } = taps;
  $("#refusal").hidden = !refusal;
  refill($("#refusal"), refusal && `${refusal.detail} ${waiting.length}`, () => {
    if (!refusal) return [];
    const isOwnFault = refusal.tap === 0 || refusal.status === 400;
    const answer = (label, amend) => el("button.small", { type: "button", onclick: () => taps.resume(amend) }, label);
    const why = refusal.code === "out_of_date" ? "The hand has changed on another device." : refusal.detail;
    return [
      el("p", why, waiting.length > 1 && [" Stopped at: ", phrase(describeTap(waiting[0])), "."]),
      el(
        "div.row",
        refusal.can_be_ruled && answer("Let it stand", ([first, ...rest]) => [{ ...first, ruling: true }, ...rest]),
        !isOwnFault && answer("Send anyway", (all) => all),
        isOwnFault && waiting.length > 1 && answer("Skip it", (all) => all.slice(1)),
        answer(waiting.length > 1 ? `Drop all ${waiting.length}` : "Drop it", () => []),
      ),
    ];
  });
}

function reset() {
  chosen = {};
  input.value = "";
  picker.clear();
}

function tap(type, fields = {}) {
  // To go on tapping after one refused tap is to drop it.
  if (taps.refusal && taps.waiting.length === 1) taps.resume(() => []);
  if (!taps.waiting.length) tappedAt = Date.now();
  if (ruling.checked && !["undo", "deal", "close_round"].includes(type)) fields.ruling = true;
  ruling.checked = false;
  reset();
  taps.add({ type, ...fields }, view);
  setTimeout(draw, LAG + 20);
}

function pick(seat) {
  const { mode, winners } = padState();
  if (mode === "winner") chosen.winners = winners.includes(seat) ? winners.filter((each) => each !== seat) : [...winners, seat];
  else chosen.seat = chosen.seat === seat ? undefined : seat;
  picker.clear();
  draw();
}

function onCard() {
  const { due } = padState();
  if (picker.cards.length >= due) commands.done();
  else draw();
}

// While a tap is on its way, "whoever is next" is safer than the seat that the last view named.
const bet = (type, fields) => tap(type, { seat: chosen.seat, ...fields });

const commands = {
  fold: () => bet("fold"),
  call: () => bet("check_or_call"),
  raise: () => bet("bet_or_raise", { to: typed(input) }),
  close: () => tap("close_round"),
  muck: () => bet("muck"),
  done: () => (padState().target === BOARD ? tap("board", { cards: picker.cards }) : bet("show", { cards: picker.cards })),
  win() {
    const { asksLow, contest, prompt } = padState();
    tap(asksLow ? "win_low" : "win", { places: [chosen.winners], place: contest?.place, board: prompt?.winner?.board });
  },
  noLow() {
    chosen = { mode: "winner", hasNoLow: true };
    draw();
  },
  once: () => tap("run_once"),
  twice() {
    for (const { seat, legal } of view.prompt.choices) if (legal.includes("run_twice")) tap("run_twice", { seat });
  },
  misdeal: () => confirm("Void this hand as a misdeal? Its chips go back, and the button stays.") && tap("misdeal"),
  deal() {
    if (taps.waiting.at(-1)?.type === "deal" && !taps.refusal) return;
    const [ante, twoBoards] = [$("#bomb-pot"), $("#two-boards")];
    const deal = { ...options, button: chosen.seat, estimated: $("#estimated").checked, bomb_pot: ante ? typed(ante) : 0 };
    options = {};
    if (ante) ante.value = "";
    if (twoBoards?.checked) [deal.boards, twoBoards.checked] = [2, false];
    tap("deal", deal);
  },
  undo() {
    if (picker.takeBack()) return draw();
    if (input.value || chosen.seat || chosen.mode || chosen.winners?.length) reset();
    else if (!taps.takeBack()) tap("undo");
    draw();
  },
};

$("#keeper-pad").addEventListener("click", ({ target }) => {
  const { do: name, size, chip, open, toggle, pick: seat } = target.closest("button")?.dataset ?? {};
  if (name) return commands[name]();
  if (size) return bet("bet_or_raise", { size });
  if (seat) return pick(Number(seat) || seat);
  if (chip) input.value = (hundredths(typed(input)) + hundredths(chip)) / 100;
  if (toggle) options[toggle] = !options[toggle];
  if (open) {
    reset();
    chosen.mode = open;
  }
  draw();
});
input.addEventListener("input", draw);
input.addEventListener("keydown", ({ key }) => key === "Enter" && typed(input) && commands.raise());
ruling.addEventListener("change", draw);
watchDisplay(() => view && onView(view));
guardAgainstDoubleTaps($("#keeper-pad"));
addEventListener("load", () => prepareForOffline($("#keeper-pad").dataset.worker, () => !isUp && !feed.needsLogin));
feed.follow();
taps.send();
