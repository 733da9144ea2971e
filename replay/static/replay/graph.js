// Draws a stacked chart of the equities through the hand, as far as the viewer has watched.

import { $, el, fill, svg } from "./dom.js";
import { hasCardsToCome } from "./format.js";

const HEIGHT = 100;
const hasEquity = (frame) => frame.seats.some((seat) => seat.equity != null);

export function drawGraph(root, frames, step, seen, onPick) {
  const shown = frames.slice(0, seen + 1).filter(hasEquity);
  root.hidden = !shown.some(hasCardsToCome);
  if (root.hidden) return;

  const players = shown[0].seats.flatMap((seat, index) => (seat.equity == null ? [] : [{ ...seat, index }]));
  const floors = shown.map(() => HEIGHT);
  const edge = () => floors.flatMap((y, x) => [`${x + (x ? 0.25 : 0)},${y}`, `${x + (x < floors.length - 1 ? 0.75 : 1)},${y}`]);
  const bands = players.map(({ index }, colour) => {
    const below = edge();
    shown.forEach((frame, x) => (floors[x] -= frame.seats[index].equity ?? 0));
    return svg("polygon", { class: `band-${colour}`, points: [...edge(), ...below.reverse()].join(" ") });
  });
  const rule = (name, x) => svg("line", { class: name, x1: x, x2: x, y1: 0, y2: HEIGHT });
  const now = shown.findLast((frame) => frame.step <= step) ?? shown[0];
  const summary = now.seats.filter(({ equity }) => equity != null).map(({ player, equity }) => `${player} ${equity}%`);
  const chart = svg(
    "svg",
    { viewBox: `0 0 ${shown.length} ${HEIGHT}`, preserveAspectRatio: "none", role: "img", "aria-label": `Equity: ${summary.join(", ")}` },
    bands,
    shown.map((frame, x) => frame.kind === "board" && rule("street", x)),
    rule("now", shown.indexOf(now) + 0.5),
  );
  chart.addEventListener("click", ({ clientX }) => {
    const { left, width } = chart.getBoundingClientRect();
    onPick(shown[Math.min(shown.length - 1, Math.floor(((clientX - left) / width) * shown.length))].step);
  });
  const legend = players.map(({ player, index }, colour) => !now.seats[index].folded && el("li", el(`i.band-${colour}`), el("span", player)));
  fill($(".chart", root), chart, el("ul.legend", legend));
}
