// The drawn table. It is given frames, and knows no rules.

import { $, el, fill, refill } from "./dom.js";
import { amount, card, chipStacks, hasCardsToCome, setBigBlind, signed } from "./format.js";
import { place } from "./layout.js";

const SEATS = 10;
const MARKERS = { small_blind: ["SB", "Small blind"], big_blind: ["BB", "Big blind"], button_blind: ["B", "Button blind"] };

export class TableDrawing {
  /** Draw an empty table in `root`. With `onPick`, each seat is a button. */
  constructor(root, { onPick, pickHint } = {}) {
    Object.assign(this, { root, onPick, pickHint, seats: new Map() });
    this.total = el("div.pot-total");
    this.boards = el("div.boards");
    this.pots = el("div.pots");
    this.ring = el("div.ring");
    fill(root, el("div.baize"), el("div.middle", this.total, this.boards, this.pots), this.ring);
  }

  /** Seat the players of a hand, with the seat `bottom` nearest to the viewer. */
  setUp({ seats, button, big_blind, hole_cards = 2 }, bottom) {
    this.faceDown = Array(hole_cards).fill("??");
    this.root.classList.toggle("many-cards", hole_cards > 2);
    this.root.dataset.holeCards = hole_cards;
    setBigBlind(big_blind);
    const places = seats.slice(0, SEATS);
    // A dead button lies at an empty seat.
    if (button && places.length < SEATS && !places.some(({ seat }) => seat === button)) {
      places.push({ seat: button, empty: true });
      places.sort((one, other) => one.seat - other.seat);
    }
    const first = Math.max(0, places.findIndex(({ seat }) => seat === bottom));
    this.seats.clear();
    fill(
      this.ring,
      places.map((each, index) => {
        const node = this.#seat(each, each.seat === button);
        place(node, (index - first + places.length) % places.length, places.length);
        node.classList.toggle("near", index === first);
        if (!each.empty) this.seats.set(each.seat, node);
        return node;
      }),
    );
  }

  #seat({ seat, player, position, position_name, blind, empty }, hasButton) {
    const marker = (kind, [text, title]) => el(`span.marker.${kind}`, { title }, text);
    const markers = el(
      "span.markers",
      hasButton && marker("dealer", ["D", "Dealer button"]),
      blind && marker(blind, MARKERS[blind]),
    );
    if (empty) return el("div.seat.vacant", el("div.spot", markers));
    const pick = this.onPick && { type: "button", onclick: () => this.onPick(seat) };
    const plate = el(
      pick ? "button.plate" : "div.plate",
      { ...pick, title: pick && this.pickHint ? `${player}: ${this.pickHint}` : player },
      el("span.seat-name", player),
      el("span.seat-line", el("span.position", { title: position_name }, position), el("span.seat-stack")),
    );
    return el(
      "div.seat",
      { "data-seat": seat },
      el("div.spot", el("span.hole"), plate, markers, el("span.tags", el("span.did"), el("span.equity"))),
      el("div.wager"),
    );
  }

  draw(frame) {
    this.root.dataset.step = frame.step;
    const { awards } = frame;
    const winners = new Set(awards.flatMap((award) => award.shares.map(({ seat }) => seat)));
    for (const seat of frame.seats) {
      const node = this.seats.get(seat.seat);
      if (node) drawSeat(node, seat, frame, winners.has(seat.seat) || seat.won > 0, this.faceDown);
    }
    this.#drawBoards(frame.boards);
    fill(this.total, frame.pot > 0 && ["Pot ", el("b", amount(frame.pot))]);
    const areNamed = frame.pots.length > 1 || frame.kind === "award";
    fill(this.pots, frame.pots.map((pot) => this.#pot(pot, areNamed)));
    this.#raiseWinningCards(awards);
  }

  mark(seats) {
    for (const [seat, node] of this.seats) node.classList.toggle("picked", seats.includes(seat));
  }

  /** Draw a pot. Pointing at a named one shows who is in it. */
  #pot({ name, short_name, amount: value, chips, seats }, isNamed) {
    const stacks = el("span.chip-stacks", chipStacks(chips));
    if (!isNamed) return stacks;
    const point = (isOver) => () => {
      for (const [seat, node] of this.seats) node.classList.toggle("outside", isOver && !seats.includes(seat));
    };
    const label = el("span.pot", el("small", short_name), " ", el("b", amount(value)));
    return el("span.side-pot", { title: name, onpointerenter: point(true), onpointerleave: point(false) }, stacks, label);
  }

  #drawBoards(boards) {
    this.boards.dataset.count = boards.length;
    while (this.boards.children.length > boards.length) this.boards.lastChild.remove();
    boards.forEach((cards, index) => {
      const slots = () => Array.from({ length: 5 }, () => el("span.slot"));
      const row = this.boards.children[index] ?? this.boards.appendChild(el("div.board", slots()));
      [...row.children].forEach((slot, at) => refill(slot, cards[at], () => cards[at] && card(cards[at])));
    });
  }

  /** Raise the cards that play, if one pot, or one winning hand for each half, is being looked at. */
  #raiseWinningCards(awards) {
    const withCards = awards.filter((award) => award.cards.length);
    const highs = withCards.filter(({ half }) => half !== "low");
    const lows = withCards.filter(({ half }) => half === "low");
    const [high, low] = isOneHand(highs) && isOneHand(lows) ? [highs[0], lows[0]] : [];
    this.root.classList.toggle("lit", Boolean(high || low));
    for (const node of this.root.querySelectorAll(".face")) {
      const row = node.closest(".board");
      const plays = (award) => Boolean(award?.cards.includes(node.dataset.card)) && (!row || row === this.boards.children[award.board]);
      node.classList.toggle("plays", plays(high) || plays(low));
      node.classList.toggle("for-high", plays(high));
      node.classList.toggle("for-low", plays(low));
    }
  }
}

const isOneHand = (awards) => awards.every((award) => `${award.cards}` === `${awards[0].cards}`);

function drawSeat(node, seat, frame, hasWon, faceDown) {
  const isOut = seat.folded || frame.kind === "summary" || frame.kind === "waiting";
  const cards = seat.cards ?? (isOut ? [] : faceDown);
  node.classList.remove("outside");
  node.classList.toggle("folded", seat.folded);
  node.classList.toggle("to-act", frame.to_act === seat.seat);
  node.classList.toggle("winner", hasWon);
  node.classList.toggle("face-up", Boolean(seat.cards));
  refill($(".hole", node), `${cards}`, () => cards.map(card));
  $(".seat-stack", node).textContent = amount(seat.stack);
  const hasEquity = seat.equity != null && hasCardsToCome(frame);
  $(".equity", node).textContent = hasEquity ? `${seat.equity}%` : "";

  const [kind, text] = status(seat);
  $(".did", node).dataset.kind = kind;
  $(".did", node).textContent = text;

  // A bet that has gone keeps its chips while they slide to the pot.
  const bet = $(".wager", node);
  bet.classList.toggle("gone", !seat.bet);
  if (seat.bet) fill(bet, el("span.chip-stacks", chipStacks(seat.chips)), el("b", amount(seat.bet)));
}

function status({ net, all_in, did }) {
  if (net) return [net > 0 ? "up" : "down", signed(net)];
  return all_in ? ["all-in", "all-in"] : [did, did];
}
