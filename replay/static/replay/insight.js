// Draws the explanations of a step: the pot odds, the hands and their outs, and the pots.

import { el, fill } from "./dom.js";
import { amount, card, phrase, spoken } from "./format.js";

const nameOf = (frame, number) => frame.seats.find(({ seat }) => seat === number)?.player;
const count = (outs) => `${outs} ${outs === 1 ? "out" : "outs"}`;

/** Return the line under a step's sentence: its finding, why a pot was won, or who is to act. */
function aside(frame) {
  if (frame.finding) {
    const { rule, message } = frame.finding;
    return rule ? `${message} (${rule})` : message;
  }
  if (frame.awards.length === 1) return frame.awards[0].why;
  if (!frame.to_act) return "";
  const name = nameOf(frame, frame.to_act);
  if (!frame.price) return `${name} to act`;
  const { call, odds, percent } = frame.price;
  return `${name}: ${amount(call)} to call · pot odds ${odds} to 1 · needs ${percent}%`;
}

/** Show a step's sentence, and say it to a screen reader. */
export function drawCaption(frame) {
  const [sentence, note, speech] = ["sentence", "aside", "speech"].map((id) => document.getElementById(id));
  fill(sentence, phrase(frame.parts));
  note.textContent = aside(frame);
  note.classList.toggle("finding", Boolean(frame.finding));
  const said = `${spoken(frame.parts)} ${aside(frame).replaceAll(" ·", ",")}`;
  if (speech.textContent !== said) speech.textContent = said;
}

function drawRow({ name, outs, which, percent }) {
  return el(
    "li",
    el("span.draw-name", name),
    el("span.draw-outs", outs ? `${count(outs)}: ${which}` : "runner-runner"),
    el("span.draw-chance", { title: "Chance by the river" }, `${percent}%`),
  );
}

const opened = new Set(); // the seats whose outs were asked for

const toLead = (outs, what) => outs && el("p.to-lead", `${count(outs.outs)} to lead${what}: ${outs.which}`);

function holding({ board, name, low, draws, to_lead, to_lead_low }, seat, boards, isCrowded) {
  // Hands that need both cards matter only when little else does.
  const worthSaying = draws.filter(({ outs, percent }) => outs || percent >= 3);
  const title = [boards > 1 && el("small", `Board ${board + 1} `), name, low && ` · ${low}`];
  const lead = [toLead(to_lead, to_lead?.name === "the best high" ? " for the high" : ""), toLead(to_lead_low, " for the low")];
  const list = worthSaying.length > 0 && el("ul.draws", worthSaying.map(drawRow));
  if (!isCrowded || !list) return [el("p.holding", title), lead, list];
  const ontoggle = ({ target }) => (target.open ? opened.add(seat) : opened.delete(seat));
  return [el("details", { open: opened.has(seat), ontoggle }, el("summary.holding", el("span", title), el("small", "outs")), list), lead];
}

const hand = (seat, frame, isCrowded) =>
  el(
    "li",
    el(
      "p.entry",
      el("span.inline-cards", seat.cards.map(card)),
      el("strong", seat.player),
      seat.equity != null && el("b", { title: "Equity" }, `${seat.equity}%`),
    ),
    seat.holdings.map((each) => holding(each, seat.seat, frame.boards.length, isCrowded)),
  );

const potRow = ({ name, amount: value }, ...lines) =>
  el("li", el("p.entry", el("strong", name), el("b", amount(value))), lines);

export function drawInsight(root, frame) {
  const names = (seats) =>
    el("p.names", seats.map((seat, at) => el("span", nameOf(frame, seat), at < seats.length - 1 && ",")));
  const section = (title, kind, rows) =>
    rows.length > 0 && el(`section.${kind}`, el("h2", title), el("ul.rows", rows));
  const won = ({ seat, amount: share }) => el("p.holding", `${nameOf(frame, seat)} wins ${amount(share)}.`);
  const raked = ({ rake }) => rake > 0 && el("p.holding", `The rake is ${amount(rake)}.`);
  const awards = frame.awards.map((each) => potRow(each, each.shares.map(won), raked(each), el("p", each.why)));
  const pots = frame.pots.map((each) => potRow(each, names(each.seats)));
  const visible = frame.seats.filter((seat) => seat.holdings.length).sort((one, other) => other.equity - one.equity);
  const hands = visible.map((seat) => hand(seat, frame, visible.length > 2));
  fill(
    root,
    frame.finding && el("p.notice.warning", aside(frame)),
    section("Result", "pot-list", awards),
    awards.length < 2 && section("Hands", "hand-list", hands),
    !awards.length && pots.length > 1 && section("Pots", "pot-list", pots),
  );
}
