// Cards, amounts and sentences as they are drawn and spoken.

import { $$, el, storage } from "./dom.js";

export const RANKS = {
  A: "ace", K: "king", Q: "queen", J: "jack", T: "ten", 9: "nine", 8: "eight",
  7: "seven", 6: "six", 5: "five", 4: "four", 3: "three", 2: "two",
};
export const RANK_ORDER = "AKQJT98765432";
export const SUITS = { s: "spades", h: "hearts", d: "diamonds", c: "clubs" };

const WHOLE = new Intl.NumberFormat("en");
const CENTS = new Intl.NumberFormat("en", { minimumFractionDigits: 2 });
const TENTHS = new Intl.NumberFormat("en", { maximumFractionDigits: 1 });

const display = { fourColours: false, bigBlinds: false, ...storage.get("display", {}) };
let bigBlind = 0;

export function setBigBlind(value) {
  bigBlind = value;
}

/** Tie the page's display switches to the stored choices. */
export function watchDisplay(redraw) {
  const apply = () => document.body.classList.toggle("four-colours", display.fourColours);
  for (const input of $$("[data-display]")) {
    input.checked = display[input.dataset.display];
    input.addEventListener("change", () => {
      display[input.dataset.display] = input.checked;
      storage.set("display", display);
      apply();
      redraw();
    });
  }
  apply();
}

export const chips = (value) => (Number.isInteger(value) ? WHOLE : CENTS).format(value);

export const amount = (value) =>
  display.bigBlinds && bigBlind ? `${TENTHS.format(value / bigBlind)}\u00a0BB` : chips(value);

export const signed = (value) => (value < 0 ? "−" : "+") + amount(Math.abs(value));

const spokenCard = ([rank, suit]) =>
  SUITS[suit] ? `${RANKS[rank]} of ${SUITS[suit]}` : "unknown card";

export const hasCardsToCome = (frame) => frame.boards.some((board) => board.length < 5);

export const rankFace = (rank) => (rank === "T" ? "10" : rank);

export function card(name) {
  const [rank, suit] = name;
  const known = suit in SUITS;
  return el(
    `span.face.${known ? SUITS[suit] : "back"}`,
    { role: "img", "aria-label": spokenCard(name), "data-card": known && name },
    known && el("b", rankFace(rank)),
  );
}

/** Draw a frame's `parts`, which are words, amounts and runs of cards. */
export const phrase = (parts) =>
  parts.map((part) => {
    if (Array.isArray(part)) return el("span.inline-cards", part.map(card));
    return typeof part === "number" ? el("b", amount(part)) : part;
  });

export const spoken = (parts) =>
  parts
    .map((part) => {
      if (Array.isArray(part)) return part.map(spokenCard).join(", ");
      return typeof part === "number" ? amount(part) : part;
    })
    .join("");

export function chipStacks(stacks) {
  return stacks.map(({ colour, count }) => {
    const stack = el("span.chip-stack");
    stack.dataset.colour = colour;
    // The booklet's colours have shades of their own; any other is the browser's.
    stack.style.setProperty("--named", CSS.supports("color", colour) ? colour : "grey");
    stack.append(...Array.from({ length: Math.min(count, 5) }, () => el("i")));
    return stack;
  });
}
