// What a display does beside counting: sounds, slides, staying awake, and a player's own card.
import { live } from "../burncard/live.js";
import "./clock.js";

const SLIDE = 10_000;
const ROWS = 10;
const IDLE = 5000;
const $ = (selector) => document.querySelector(selector);

// A browser stays silent until somebody has tapped, so the sound starts with its button.
let audio;

function chime(notes) {
  if ($("#sound").ariaPressed !== "true") return;
  notes.forEach((frequency, at) => {
    const start = audio.currentTime + at * 0.3;
    const tone = new OscillatorNode(audio, { frequency, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.5, start).exponentialRampToValueAtTime(0.001, start + 1.2);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 1.2);
  });
}

$("#sound").addEventListener("click", ({ target }) => {
  audio ??= new AudioContext();
  target.ariaPressed = target.ariaPressed !== "true";
  chime([880]);
  stayAwake();
});
live.addEventListener("last-minute", () => chime([880, 880]));
live.addEventListener("new-level", () => chime([523, 659, 784, 1047, 784, 1047]));

// The lock ends whenever the page is hidden. Only HTTPS and localhost may ask for one.
async function stayAwake() {
  if (document.hidden) return;
  const lock = await navigator.wakeLock?.request().catch(() => null);
  $("#may-sleep").hidden = Boolean(lock);
}
document.addEventListener("visibilitychange", stayAwake);
stayAwake();

$("#full-screen").hidden = !document.fullscreenEnabled;
$("#full-screen").addEventListener("click", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));

let idling;
function showTools() {
  document.body.classList.remove("idle");
  clearTimeout(idling);
  idling = setTimeout(() => document.body.classList.add("idle"), IDLE);
}
for (const name of ["pointermove", "pointerdown", "keydown"]) addEventListener(name, showTools);
showTools();

let turn = 0;
function showSlides() {
  for (const { children } of live.querySelectorAll("[data-slides]")) {
    [...children].forEach((slide, at) => {
      slide.classList.toggle("waits", at !== turn % children.length);
      showRows(slide, Math.floor(turn / children.length));
    });
  }
}

// A list that is too long for a TV shows its next rows each time that it comes round.
function showRows(slide, round) {
  const rows = [...slide.querySelectorAll(".list > :not(.bounty)")];
  const wanted = slide.matches(".league") ? rows.map((row) => row.matches(".qualifies")).lastIndexOf(true) + 1 : rows.length;
  const page = round % Math.max(Math.ceil(wanted / ROWS), 1);
  rows.forEach((row, at) => row.classList.toggle("waits", Math.floor(at / ROWS) !== page));
}
setInterval(() => showSlides(++turn), SLIDE);

function showOwnCard() {
  const chosen = localStorage.getItem("player") ?? "";
  const cards = [...live.querySelectorAll("[data-player]")];
  for (const card of cards) card.hidden = card.dataset.player !== chosen;
  if (cards.some((card) => !card.hidden)) $("#who").value = chosen;
}
live.addEventListener("change", ({ target }) => {
  localStorage.setItem("player", target.value);
  target.blur();
  showOwnCard();
});

for (const show of [showSlides, showOwnCard]) {
  live.addEventListener("replaced", show);
  show();
}
