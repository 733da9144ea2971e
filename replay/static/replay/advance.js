// The moves that a player chooses before their turn. Each is sent only if it is legal by then.

import { $, el, refill } from "./dom.js";
import { amount } from "./format.js";

export class Advance {
  #chosen = null;
  #hand;
  #toCall;
  #board;

  constructor() {
    $("#advance").addEventListener("click", ({ target }) => {
      const choice = target.closest("button")?.dataset.advance;
      if (choice) this.#choose(choice === this.#chosen ? null : choice);
    });
  }

  /** Forget a choice that was made for another bet, round or hand. Check/fold outlasts a bet. */
  follow(view) {
    const board = `${view.replay.frames.at(-1).boards}`;
    const isSameRound = view.hand === this.#hand && board === this.#board && view.to_call !== null;
    if (!isSameRound || (view.to_call !== this.#toCall && this.#chosen !== "fold")) this.#chosen = null;
    [this.#hand, this.#toCall, this.#board] = [view.hand, view.to_call, board];
  }

  draw(isOffered) {
    const toCall = isOffered ? this.#toCall : null;
    const offered = toCall ? { fold: "Fold", call: `Call ${amount(toCall)}` } : { fold: "Check/fold", check: "Check" };
    const keys = () => Object.entries(offered).map(([name, label]) => el("button", { type: "button", "data-advance": name }, label));
    refill($("#advance"), `${this.#hand} ${toCall}`, () => (toCall === null ? [] : keys()));
    this.#choose(this.#chosen);
  }

  /** Return the legal action that was chosen for this turn, if one was, and forget it. */
  take(legal) {
    const wanted = this.#chosen === "fold" ? ["check", "fold"] : [this.#chosen];
    this.#chosen = null;
    return wanted.find((type) => legal.includes(type));
  }

  #choose(choice) {
    this.#chosen = choice;
    for (const key of $("#advance").children) key.ariaPressed = key.dataset.advance === choice;
  }
}
