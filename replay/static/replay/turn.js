// Tells a player that it is their turn, and shows everyone how long a turn has left.

import { $, el, storage } from "./dom.js";

const clock = el("progress.turn-clock", { max: 1, "aria-label": "Time to act" });
const wantsSound = $("#turn-sound");
let audio;

wantsSound.checked = storage.get("turnSound", true);
wantsSound.addEventListener("change", () => storage.set("turnSound", wantsSound.checked));
// A browser stays silent until somebody has tapped or typed.
for (const gesture of ["click", "keydown"]) document.addEventListener(gesture, () => (audio ??= new AudioContext()), { once: true });

export function announceTurn() {
  if (!audio) return;
  navigator.vibrate?.(60);
  if (!wantsSound.checked) return;
  const [tone, volume] = [new OscillatorNode(audio, { frequency: 784 }), new GainNode(audio)];
  volume.gain.setValueAtTime(0.25, audio.currentTime).exponentialRampToValueAtTime(0.001, audio.currentTime + 0.5);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + 0.5);
}

/** Draw the time that is left under the seat whose turn it is. `now` is the server's time. */
export function drawTurnClock({ table, prompt }, now) {
  const seat = prompt?.choices[0]?.seat;
  const plate = table.deadline && $(`.to-act[data-seat="${seat}"] .plate`);
  if (!plate) return clock.remove();
  const bank = table.time_bank - (table.seats.find((each) => each.seat === seat)?.bank_used ?? 0);
  clock.value = (Date.parse(table.deadline) - now) / (1000 * ((table.is_on_time_bank ? bank : table.clock) || 1));
  clock.classList.toggle("bank", table.is_on_time_bank);
  if (clock.parentNode !== plate) plate.append(clock);
}
