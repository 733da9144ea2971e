// The card picker takes two taps for each card: a rank, then a suit. Those in use are greyed out.

import { $, $$, el, fill } from "./dom.js";
import { RANK_ORDER, RANKS, SUITS, rankFace } from "./format.js";

export class Picker {
  cards = [];
  rank = null;

  constructor(onChange) {
    const key = (data, label, face, action) =>
      el("button", { type: "button", ...data, "aria-label": label, onclick: () => (action(), onChange()) }, face);
    fill(
      $("#ranks"),
      [...RANK_ORDER].map((rank) => key({ "data-rank": rank }, RANKS[rank], rankFace(rank), () => (this.rank = rank))),
      key({}, "unknown card", "?", () => this.#take("??")),
    );
    fill(
      $("#suits"),
      Object.entries(SUITS).map(([suit, name]) =>
        key({ "data-suit": suit }, name, el(`span.pip.${name}`), () => this.#take(this.rank + suit)),
      ),
    );
  }

  #take(card) {
    this.cards.push(card);
    this.rank = null;
  }

  takeBack() {
    const taken = this.rank ?? this.cards.pop();
    this.rank = null;
    return Boolean(taken);
  }

  clear() {
    [this.cards, this.rank] = [[], null];
  }

  /** `ranks` are those that the deck has. */
  draw(inUse, ranks) {
    $("#ranks").classList.toggle("few", ranks.length < RANK_ORDER.length);
    const used = new Set([...inUse, ...this.cards]);
    for (const key of $$("[data-rank]")) {
      key.hidden = !ranks.includes(key.dataset.rank);
      key.disabled = Object.keys(SUITS).every((suit) => used.has(key.dataset.rank + suit));
      key.ariaPressed = key.dataset.rank === this.rank;
    }
    for (const key of $$("[data-suit]")) key.disabled = !this.rank || used.has(this.rank + key.dataset.suit);
  }
}
