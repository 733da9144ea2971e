// Keeps the part of a page with `data-follows` up to date. Its stream either sends the new
// `page`, or says that it has `changed` and must be fetched.

const RETRY = 2000;
const CHOOSING = 10_000;
const RENEW = 45_000; // a connection can die without a word, and a new one also sets the time again
export const live = document.querySelector("[data-follows]");

let skew = live.dataset.now - Date.now();
let stream;
let timer;
let choosingSince = 0;

/** Return the server's time, which every screen then shares. */
export const now = () => Date.now() + skew;

function follow() {
  stop();
  // A browser has only six connections to a server, so a hidden tab holds none.
  if (document.hidden || !live.dataset.follows) return;
  timer = setTimeout(follow, RENEW);
  stream = new EventSource(`${live.dataset.follows}?seen=${live.dataset.seen}`);
  stream.addEventListener("time", ({ data }) => {
    skew = data - Date.now();
    showConnection(true);
  });
  stream.addEventListener("page", ({ data }) => (isInUse() ? askLater() : replace(data)));
  stream.addEventListener("seen", ({ data }) => (live.dataset.seen = data));
  stream.addEventListener("changed", fetchAgain);
  stream.onerror = () => {
    // The browser gives up when it is refused, as it is after a logout or a revoked link.
    if (stream.readyState === EventSource.CLOSED) reloadIfGone();
    retry();
  };
}

function stop() {
  stream?.close();
  clearTimeout(timer);
}

function retry() {
  showConnection(false);
  askLater();
}

async function reloadIfGone() {
  const answer = await fetch(location.href).catch(() => null);
  if (answer?.status === 404 || answer?.redirected) location.reload();
}

function showConnection(isUp) {
  for (const each of document.querySelectorAll(".offline")) each.hidden = isUp;
}

// What somebody is sending or choosing must stay as it is. A list keeps the focus after it has
// closed, so it holds the page back only for a while.
function isInUse() {
  return live.querySelector(".is-sending") || (live.querySelector("select:focus") && Date.now() - choosingSince < CHOOSING);
}

function askLater() {
  stop();
  timer = setTimeout(follow, RETRY);
}

async function fetchAgain() {
  if (isInUse()) return askLater();
  stop();
  try {
    const answer = await fetch(location.href, { signal: AbortSignal.timeout(RENEW) });
    const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById(live.id);
    if (answer.redirected || (answer.ok && !fresh?.dataset.follows)) return location.reload();
    live.dataset.seen = fresh.dataset.seen;
    replace(fresh.innerHTML);
    follow();
  } catch {
    retry();
  }
}

function replace(html) {
  const search = live.querySelector("[data-filter]");
  const hadFocus = search === document.activeElement;
  const opened = [...live.querySelectorAll("details")].map((each) => each.open);
  live.innerHTML = html;
  live.querySelectorAll("details").forEach((each, at) => (each.open = opened[at]));
  if (search) {
    live.querySelector("[data-filter]")?.replaceWith(search);
    search.dispatchEvent(new Event("input", { bubbles: true }));
    if (hadFocus) search.focus();
  }
  live.dispatchEvent(new Event("replaced"));
}

for (const name of ["focusin", "pointerdown"]) live.addEventListener(name, () => (choosingSince = Date.now()));
document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
addEventListener("offline", retry);
follow();
