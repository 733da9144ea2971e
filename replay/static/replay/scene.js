// Draws the parts of a table's view that the live table and the scorekeeper's page share.

import { $, $$, el, fill } from "./dom.js";
import { amount } from "./format.js";
import { drawCaption, drawInsight } from "./insight.js";
import { Log } from "./log.js";
import { TableDrawing } from "./table.js";

export const root = $("#in-play");

export class Scene {
  constructor(seatOptions) {
    this.table = new TableDrawing($(".table"), seatOptions);
    this.log = new Log($("#log"));
  }

  setUp({ table, hand, replay, seat, prompt }) {
    // The table does not turn under a player whose last hand has just ended their sitting.
    if (seat || hand !== this.hand) this.ownSeat = seat;
    this.hand = hand;
    const layout = JSON.stringify([hand, replay.seats, this.ownSeat]);
    if (layout !== this.layout) this.table.setUp(replay, this.ownSeat);
    this.layout = layout;
    this.frames = replay.frames;
    $("#table-name").textContent = table.name;
    $("#stakes").textContent = ` · ${replay.title}`;
    const link = $("#to-replay");
    if (link) Object.assign(link, { hidden: !hand || Boolean(prompt), href: hand ? `/hands/${hand}` : "" });
    $("#seated").hidden = Boolean(prompt) || !table.seats.length;
    fill($("#seated ul"), table.seats.map(sitting));
    root.hidden = false;
  }

  draw(step = this.frames.length - 1) {
    const frame = this.frames[step];
    this.table.draw(frame);
    drawCaption(frame);
    drawInsight($("#insight"), frame);
    this.log.setUp(this.frames.slice(0, step + 1));
    this.log.draw(step);
  }
}

const sitting = ({ player, stack, is_away }) =>
  el("li.entry", el("strong", player), is_away && el("span.badge", "Sitting out"), el("b", amount(stack)));

export function drawConnection(isUp, note) {
  $("#connection").dataset.up = isUp;
  $("#connection").textContent = note || (isUp ? "Live" : "Reconnecting");
}

export function drawEnd({ detail }) {
  drawConnection(false, "Closed");
  root.hidden = true;
  $("#ended").hidden = false;
  $("#ended").textContent = detail;
}

/** Put a choice's totals on the size keys. Without a choice, any of them may be tried. */
export function drawSizes(choice) {
  for (const key of $$("[data-size]")) {
    const total = choice?.sizes[key.dataset.size];
    key.disabled = Boolean(choice) && !total;
    $("small", key).textContent = total ? amount(total) : "";
  }
  $("[data-size=all_in] span").textContent = choice?.all_in_label ?? "All-in";
}

// Amounts are added and compared as whole hundredths, never as fractions.
export const hundredths = (value) => Math.round(value * 100);

/** Read the amount in a text field, or return 0 if it holds none. */
export function typed(input) {
  const text = input.value.replace(/\s|,(?=\d{3}\b)/g, "").replace(",", ".");
  return /^\d{0,12}(\.\d{1,2})?$/.test(text) ? Number(text) : 0;
}
