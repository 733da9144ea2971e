// Takes an entrant who is waiting on the night's page to their table, when an online tournament starts.
import { live } from "../burncard/live.js";

const ownSeat = () => live.querySelector("[data-own-seat]");
let before = ownSeat();

live.addEventListener("replaced", () => {
  const seat = ownSeat();
  if (before?.dataset.ownSeat === "waiting" && seat?.dataset.ownSeat === "ready" && seat.href === before.href) location.assign(seat.href);
  before = seat;
});
