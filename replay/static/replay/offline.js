// What lets the scorekeeper's page open again without a network. No card is ever kept here.

import { storage } from "./dom.js";
import { root } from "./scene.js";

const CACHE = "scorekeeper";
const KEY = `table:${root.dataset.table}`;

/** Keep the page and its files for the service worker, or else ask before an offline reload. */
export async function prepareForOffline(worker, isOffline) {
  let isKept = false;
  addEventListener("beforeunload", (event) => !isKept && isOffline() && event.preventDefault());
  try {
    // Browsers offer this over HTTPS and on localhost only.
    await navigator.serviceWorker.register(worker, { scope: location.pathname });
    const loaded = performance.getEntriesByType("resource").map(({ name }) => name);
    const files = new Set(loaded.filter((url) => /\.(css|js|svg)$/.test(url)));
    await (await caches.open(CACHE)).addAll([location.pathname, ...files]);
    await navigator.serviceWorker.ready;
    isKept = true;
    root.dataset.reloadsOffline = "";
  } catch {
    // The question above stands in for it.
  }
}

/** Keep as much of a view as the keys need. */
export function remember({ table, hand, next_number, chips, game, games_ahead, prompt, replay }) {
  const seats = replay.frames.at(-1).seats.map(({ seat, player, folded }) => ({ seat, player, folded }));
  const frames = [{ seats, boards: [] }];
  storage.set(KEY, { isRemembered: true, table, hand, next_number, chips, game, games_ahead, stage: prompt?.stage, replay: { frames } });
}

export const remembered = () => storage.get(KEY);

export function forget() {
  storage.set(KEY, null);
  globalThis.caches?.open(CACHE).then((cache) => cache.delete(location.pathname, { ignoreVary: true }));
}
