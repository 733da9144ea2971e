// Counts a blind clock down. The server has drawn every level to come, with its times, so this
// only shows the one whose turn it is, and needs no network to go on.
import { live, now } from "../burncard/live.js";

const MINUTE = 60_000;
let last = {};

function written(milliseconds) {
  const seconds = Math.ceil(Math.max(milliseconds, 0) / 1000);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return parts.slice(parts[0] ? 0 : 1).map((part, at) => (at ? String(part).padStart(2, "0") : part)).join(":");
}

function tick() {
  const clock = live.querySelector("[data-clock]");
  if (!clock) return;
  const isRunning = clock.dataset.clock === "running";
  const passed = isRunning ? now() - clock.dataset.at : 0;
  const periods = [...clock.children];
  const period = periods.find((each) => each.dataset.ends > passed) ?? periods.at(-1);
  const { row, starts, ends, entries } = period.dataset;
  const left = ends - passed;

  for (const each of periods) each.hidden = each !== period;
  for (const each of period.querySelectorAll("[data-until]")) {
    const text = written(each.dataset.until - passed);
    if (each.textContent !== text) each.textContent = text;
    each.classList.toggle("long", text.length > 5);
  }
  // In whole seconds, so that the screen is painted once a second and not at every tick.
  period.querySelector("progress").value = (Math.floor(Math.max(passed - starts, 0) / 1000) * 1000) / (ends - starts);
  period.classList.toggle("last-minute", isRunning && left > 0 && left <= MINUTE);
  for (const field of live.querySelectorAll("[data-present-row]")) field.value = row;
  live.dataset.entries = entries;

  if (last.row && last.row !== row) live.dispatchEvent(new Event("new-level"));
  else if (isRunning && last.left > MINUTE && left <= MINUTE) live.dispatchEvent(new Event("last-minute"));
  last = { row, left };
}

live.addEventListener("replaced", tick);
setInterval(tick, 200);
tick();
