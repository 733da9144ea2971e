// Words how a tournament stands for a player, and waits with them until they have a table.

import { $ } from "./dom.js";
import { backOff } from "./feed.js";
import { amount } from "./format.js";

const LOBBY_POLL = 1500;
const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinal = (number) => number + SUFFIXES[new Intl.PluralRules("en", { type: "ordinal" }).select(number)];

/** Return what to tell a player who is out or has won, or nothing. */
export function outcomeOf(place, tournament) {
  if (tournament?.status === "removed") return "The tournament was abandoned.";
  if (!place) return tournament?.status === "finished" ? "The tournament is over." : "";
  if (place === 1) return "You have won!";
  const isFinal = !tournament || tournament.place;
  return `You ${isFinal ? "finished" : "are out in"} ${ordinal(place)}${tournament ? ` of ${tournament.players}` : ""}.`;
}

/** Return why a tournament's table is not dealing, if the tournament is the reason. */
export function whyWaiting({ clock, is_hand_for_hand }) {
  if (clock.state === "stopped") return "Waiting for the start.";
  if (clock.state === "paused") return "The tournament is paused.";
  if (clock.is_break) return `A break. Play goes on in ${minutes(clock)}.`;
  return is_hand_for_hand ? "Hand for hand: waiting for the other tables." : "";
}

const minutes = ({ seconds_left }) => `${Math.ceil(seconds_left / 60)} min`;

export function drawTournament(tournament) {
  const isRunning = tournament?.status === "running";
  $("#tournament").hidden = !isRunning;
  if (!isRunning) return;
  const { clock, players, players_left } = tournament;
  const next = clock.next_level && `${amount(clock.next_level.small_blind ?? 0)}/${amount(clock.next_level.big_blind)} in ${minutes(clock)}`;
  $("#tournament").textContent = [`${players_left} of ${players} left`, clock.is_break ? "Break" : `Level ${clock.round}`, next].filter(Boolean).join(" · ");
}

/** Wait until there is a table to sit at or to watch, and return its id. Return nothing if none will come. */
export async function findTable(feed, event) {
  for (let tries = 0; ; ) {
    const answer = await feed.send("GET", `/events/${event}/seat`).catch(() => null);
    if (!answer) {
      await backOff(tries++);
      continue;
    }
    if (!answer.ok) return feed.onEnd(answer.body);
    const { table, tables, title, status, players, is_entered, place_so_far } = answer.body;
    const isWatching = place_so_far || !is_entered;
    const found = table ?? (isWatching ? tables[0] : null);
    const outcome = outcomeOf(place_so_far, answer.body);
    $("#lobby").hidden = Boolean(found);
    if (found) return found;
    $("#table-name").textContent = title;
    $("#lobby h2").textContent = outcome || (is_entered ? "You are in" : "Not started yet");
    $("#lobby h2 + p").textContent = outcome ? "" : `${players} entered so far. This page goes to the table by itself.`;
    feed.onConnection(true);
    if (!["running", "planned"].includes(status)) return;
    await new Promise((resolve) => setTimeout(resolve, LOBBY_POLL));
  }
}
