// The scorekeeper's service worker. When the server cannot be reached it answers with the page and
// files that replay/offline.js has kept. It stores nothing itself, and leaves the API alone.

const PATIENCE = 5000;

async function answer(request) {
  const kept = await caches.match(request, { cacheName: "scorekeeper", ignoreVary: true });
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status < 500 ? response : kept), () => kept);
  return Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && !new URL(url).pathname.startsWith("/api/")) event.respondWith(answer(event.request));
});
