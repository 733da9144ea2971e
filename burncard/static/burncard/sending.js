// Sends every form, htmx request and download so that it goes once, and says so when it fails.
// A form's key makes a repeat safe: see burncard/server/repeated_forms.py.

import { causeOf, clearFailure, LOGGED_OUT, NO_ANSWER, showFailure } from "./failures.js";

const TIMEOUT = 60_000;
const DOUBLE_TAP = 1000; // a form that stays on the page keeps its key this long after an answer
const TOO_SOON = 500; // nobody has read a page this soon after asking for it

let passing = null; // the form or link that is now left to the browser

/** Return a name that no other device will choose. Plain HTTP has no `crypto.randomUUID`. */
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function renewKeys(within) {
  for (const field of within.querySelectorAll("[name=form_key]")) field.value = randomKey();
}

// Logging in again in another tab changes the cookie, but not this page.
function refreshCsrf() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) for (const field of document.querySelectorAll("[name=csrfmiddlewaretoken]")) field.value = token;
}

function finishSending() {
  for (const each of document.querySelectorAll(".is-sending")) {
    each.classList.remove("is-sending");
    each.inert = false;
  }
}

/** Return a good answer, or else show why there is none. */
async function ask(address, options) {
  clearFailure();
  try {
    const answer = await fetch(address, { headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(TIMEOUT), ...options });
    // A refusal that is a page of ours, such as the login's, is an answer to show.
    if (answer.ok || (answer.status === 429 && answer.headers.get("Content-Type").includes("html"))) return answer;
    // To a stranger the API says that there is no such thing.
    const isLoggedOut = answer.status === 404 && address.includes("/api/") && (await fetch("/api/v1/me")).status === 401;
    showFailure(isLoggedOut ? LOGGED_OUT : causeOf(answer.status, await answer.text()));
  } catch {
    showFailure(NO_ANSWER);
  }
  finishSending();
  return null;
}

function leaveToBrowser(subject, act) {
  passing = subject;
  act();
  passing = null;
}

function open(address) {
  const url = new URL(address, location);
  if (!url.hash || url.pathname + url.search !== location.pathname + location.search) return location.assign(url);
  // Going to a part of the same page would not load it again.
  history.replaceState(null, "", url);
  location.reload();
}

async function send(form, button) {
  for (const each of [form, button]) each?.classList.add("is-sending");
  form.inert = true; // a repeat must hold what the first sending held
  const data = new FormData(form, button);
  const body = form.enctype === "multipart/form-data" ? data : encoded(data);
  const answer = await ask(button?.getAttribute("formaction") ?? form.getAttribute("action") ?? "", { method: "POST", body });
  if (!answer) return button?.focus();
  const address = answer.headers.get("HX-Redirect");
  // If the answer is a page, the browser asks for it too, and gets it without a second effect.
  if (address) open(address);
  else leaveToBrowser(form, () => form.requestSubmit(button));
}

// With the line ends that the browser itself sends, or the server would not know the repeat.
const encoded = (data) => new URLSearchParams([...data].map(([name, value]) => [name, value.replace(/\r?\n/g, "\r\n")]));

document.addEventListener("submit", refreshCsrf, { capture: true });

document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (event.defaultPrevented || form === passing || form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const question = button?.dataset.confirm ?? form.dataset.confirm;
  if (!form.classList.contains("is-sending") && (!question || confirm(question))) send(form, button);
});

// If a page's first click is the second half of a double tap, it was meant for the page before.
function dropSecondHalf(event) {
  // Not every browser counts a finger's taps.
  if (event.detail > 1 || (event.pointerType === "touch" && performance.now() < TOO_SOON)) event.preventDefault();
}
document.addEventListener("click", dropSecondHalf, { once: true });

document.addEventListener("click", async (event) => {
  // The second half of a double tap may land on a button that was not there at the first.
  if (event.detail > 1 && event.target.closest("button")?.matches("form button:not([type=button])")) event.preventDefault();

  // Left to itself, a browser would save an error or the login page as the file.
  const link = event.target.closest("a[download]");
  if (!link || link === passing) return;
  event.preventDefault();
  if (link.classList.contains("is-sending") || event.detail > 1) return;
  link.classList.add("is-sending");
  const answer = await ask(link.href);
  if (!answer) return;
  answer.body.cancel();
  leaveToBrowser(link, () => link.click());
  finishSending();
});

// Whoever goes back to a form and sends it again means to.
addEventListener("pageshow", () => {
  finishSending();
  renewKeys(document);
});

document.addEventListener("htmx:confirm", refreshCsrf);

for (const name of ["htmx:sendError", "htmx:timeout"]) document.addEventListener(name, () => showFailure(NO_ANSWER));

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => showFailure(causeOf(xhr.status, xhr.response)));

let failedPart = null;
document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful, requestConfig } }) => {
  if (!successful) return (failedPart = elt);
  // A part that polls must not wipe what was said of another.
  if (requestConfig.verb === "post" || elt === failedPart) clearFailure();
  if (requestConfig.verb === "post") setTimeout(renewKeys, DOUBLE_TAP, elt);
});
