// How to divide the pots on a real table: each winner's share, counted out in chips.

import { el, fill } from "./dom.js";
import { amount, chipStacks } from "./format.js";

const counted = (stack) =>
  el("span.counted", { role: "img", "aria-label": `${stack.count} ${stack.colour}` }, chipStacks([{ ...stack, count: 1 }]), `×${stack.count}`);

export function drawDivision(root, { awards, seats }) {
  const share = (award) => (each) =>
    el(
      "p.share",
      el("span", el("small", `${award.name}: `), el("strong", seats.find(({ seat }) => seat === each.seat).player)),
      each.chips.map(counted),
      el("b", amount(each.amount)),
    );
  // In the dealer's order: the last side pot first.
  fill(root, [...awards].reverse().map((award) => award.shares.map(share(award))));
}
