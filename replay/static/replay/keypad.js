// Draws the scorekeeper's keys. With no `prompt` (taps are waiting, so the table may have moved
// on) every key is offered, and the server will say what each tap meant.

import { $, $$, el, fill, refill } from "./dom.js";
import { amount, card, chipStacks, chips } from "./format.js";
import { drawSizes, typed } from "./scene.js";

export const BOARD = "board";
const key = (name) => $(`#keeper-pad [data-do=${name}]`);

function setKey(button, { label, enabled = true, shown = true }) {
  if (label) button.textContent = label;
  button.disabled = !enabled;
  button.hidden ||= !shown;
}

/** Show the keys for `pad`, which comes from `padState` in keeper.js. */
export function drawKeypad(pad) {
  for (const node of $$("#keeper-pad [data-mode]")) node.hidden = !node.dataset.mode.split(" ").includes(pad.mode);
  $("#keeper-pad").dataset.showing = pad.mode;
  setKey($("[data-open=bets]"), { shown: pad.isUnsynced || pad.prompt?.stage === "decision" });
  setKey($("[data-open=deal]"), { shown: pad.isUnsynced || !pad.prompt });
  setKey($("[data-open=cards]"), { shown: pad.isUnsynced || Boolean(pad.view.hand) });
  setKey(key("misdeal"), { shown: pad.isUnsynced ? pad.mode === "bets" : Boolean(pad.prompt) });
  setKey(key("undo"), { enabled: pad.isUnsynced || Boolean(pad.view.hand) });
  $("#game-note").textContent = pad.isUnsynced ? "" : pad.view.game_note;
  ({ bets, cards, vote, winner, deal })[pad.mode](pad);
}

function players(seats, picked) {
  refill($("#players"), JSON.stringify(seats.map(({ seat, player }) => [seat, player])), () =>
    seats.map(({ seat, player }) => el("button", { type: "button", "data-pick": seat }, el("span", player))),
  );
  for (const button of $("#players").children) button.ariaPressed = picked.map(String).includes(button.dataset.pick);
}

const inOrder = ({ prompt, seats }) => prompt.choices.map((choice) => seats.find(({ seat }) => seat === choice.seat));
const stillIn = ({ seats }) => seats.filter(({ folded }) => !folded);

function bets(pad) {
  const { prompt, view } = pad;
  const seat = pad.seat ?? prompt?.choices[0].seat;
  const choice = prompt?.choices.find((each) => each.seat === seat);
  const to = typed($("#amount"));
  players(prompt ? inOrder(pad) : stillIn(pad), [seat]);
  refill($("#chips"), JSON.stringify(view.chips), () =>
    view.chips.map(({ colour, value }) =>
      el("button", { type: "button", "data-chip": value }, chipStacks([{ colour, count: 2 }]), chips(value)),
    ),
  );
  drawSizes(choice);
  const canRaise = !choice || Boolean(choice.sizes.minimum);
  for (const node of $$("[data-chip], #amount")) node.disabled = !canRaise;
  const [alone, beforeAmount] = !choice ? ["Bet / raise", "To"] : choice.legal.includes("bet") ? ["Bet", "Bet"] : ["Raise", "Raise to"];
  const passes = new Set(prompt?.choices.map((each) => each.passes));
  setKey(key("call"), { label: !choice ? "Check / call" : choice.call ? `Call ${amount(choice.call)}` : "Check" });
  setKey(key("raise"), { label: to ? `${beforeAmount} ${chips(to)}` : alone, enabled: canRaise && to > 0 });
  setKey(key("close"), { label: passes.size === 1 ? `Rest ${[...passes][0]}` : "Rest pass" });
}

function cards(pad) {
  const { prompt, target, picked, due, isUnsynced } = pad;
  const isBoard = target === BOARD;
  const board = (isUnsynced || prompt?.board) && { seat: BOARD, player: "Board" };
  players([board, ...(prompt ? stillIn(pad) : pad.seats)].filter(Boolean), [target]);
  const who = pad.seats.find(({ seat }) => seat === target)?.player ?? "The next player";
  const blanks = Array.from({ length: Math.max(0, (due ?? 0) - picked.length) }, () => el("span.blank"));
  fill($("#asking"), el("span", isBoard ? (prompt?.board?.name ?? "Board") : `${who} shows`), el("span.inline-cards", picked.map(card), blanks));
  setKey(key("muck"), { shown: !isBoard && (isUnsynced || Boolean(prompt)) });
  // After the hand, a player may show just some cards.
  const mayStop = !due || (!isBoard && !prompt && !isUnsynced);
  const isDone = picked.length > 0;
  setKey(key("done"), { shown: isBoard || (mayStop && isDone), label: isDone ? "Done" : "Not seen", enabled: !isDone || mayStop });
  setKey($("[data-open=winner]"), { shown: isUnsynced || Boolean(prompt) });
}

function vote() {
  $("#asking").textContent = "How often is the rest of the board dealt?";
}

function winner(pad) {
  const { winners, contest, asksLow, game, seats } = pad;
  players(contest?.seats.map((number) => seats.find(({ seat }) => seat === number)) ?? stillIn(pad), winners);
  const question = contest?.question ?? (asksLow ? "Who wins the low?" : game.has_low ? "Who wins the high?" : "Who wins?");
  fill($("#asking"), el("p", question, !contest?.place && el("small", " Pick several for a split.")));
  setKey(key("noLow"), { shown: asksLow });
  setKey(key("win"), { label: winners.length > 1 ? "They split it" : "Wins", enabled: winners.length > 0 });
}

function deal({ view: { table }, seat, options, isUnsynced }) {
  const isFirst = table.button === null && !isUnsynced;
  const canDeal = table.seats.length > 1 && !table.is_closed;
  const dealer = table.seats.find((each) => each.seat === seat);
  players(table.seats, [seat]);
  $("#players").hidden = !isFirst;
  $("#division").hidden = isUnsynced;
  const question = dealer ? `${dealer.player} has the button.` : isFirst && canDeal ? "Who has the button?" : "";
  const broke = isUnsynced || table.kind !== "cash" ? [] : table.seats.filter(({ stack }) => !stack);
  const rebuys = broke.length && (broke.length > 1 ? `Rebuy for ${broke.length} players` : `Rebuy for ${broke[0].player}`);
  // A tournament seats its own tables, and its notice says why one is empty.
  const obstacle = table.is_closed ? "This table is closed." : !$(".table-notices") && "Seat the players first.";
  const linkText = canDeal ? !question && rebuys : obstacle;
  fill($("#asking"), linkText ? el("a", { href: `/tables/${table.id}` }, linkText) : el("span", question));
  $("#asking").hidden = !linkText && !question;
  setKey(key("deal"), { label: isFirst ? (dealer ? "Deal" : "Draw for it, and deal") : "Next hand", enabled: canDeal });
  setKey($("[data-toggle=straddle]"), { shown: table.straddle });
  for (const button of $$("[data-toggle]")) button.ariaPressed = Boolean(options[button.dataset.toggle]);
}
