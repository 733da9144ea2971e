// What the host of a dealt table can do from it: let guests in, pause, and act for a player.

import { $, el, refill } from "./dom.js";

/** Draw the host's buttons. Each calls `send` with its request. */
export function drawHosting({ may_host, requests, table, seat: ownSeat }, send) {
  const path = `/tables/${table.id}`;
  const button = (label, name, request, question) =>
    el("button.small", { type: "button", "aria-label": name, onclick: () => (!question || confirm(question)) && send(request) }, label);

  const request = ({ id, name, is_known }) =>
    el(
      "div.notice.warning.row",
      el("span.grow", el("b", name), ` asks to play${is_known ? ", as the club's player of that name" : ""}.`, requests.length > 1 && ` ${requests.length - 1} more waiting.`),
      button("Let in", `Let ${name} in`, { path: `/seat-requests/${id}`, body: { approve: true } }),
      button("Decline", `Decline ${name}`, { path: `/seat-requests/${id}`, body: { approve: false } }),
    );
  // One at a time, as more would cover the host's own cards on a phone.
  refill($("#requests"), JSON.stringify(requests), () => requests.slice(0, 1).map(request));

  const player = ({ seat, player: name, is_away }) => {
    const own = `${path}/seats/${seat}`;
    return el(
      "div.row",
      el("span.grow", name),
      table.is_playing && button("Fold", `Fold for ${name}`, { path: `${own}/fold` }, `Fold the hand of ${name}?`),
      !is_away && button("Sit out", `Sit ${name} out`, { method: "PATCH", path: own, body: { is_away: true } }),
      !table.event && button("Remove", `Remove ${name}`, { method: "DELETE", path: own }, `Cash ${name} out?`),
    );
  };
  const pause = table.is_paused ? "Resume dealing" : "Pause after this hand";
  const others = table.seats.filter(({ seat }) => seat !== ownSeat);
  const shown = [table.id, table.auto_deal, table.is_paused, table.is_playing, others.map(({ seat, player, is_away }) => [seat, player, is_away])];
  $("#hosting").hidden = !may_host || table.is_closed;
  refill($("#hosting"), may_host && JSON.stringify(shown), () =>
    may_host ? [table.auto_deal && button(pause, pause, { method: "PATCH", path, body: { is_paused: !table.is_paused } }), others.map(player)] : [],
  );
}
