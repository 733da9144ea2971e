// The one notice that says why a request failed. The page stays, with all that was typed in it.

export const NO_ANSWER = "The server did not answer. Check the connection, and try again.";
export const LOGGED_OUT = "You are logged out. This page keeps what you typed.";
const UNREADABLE = "The server cannot answer just now. Try again.";

const element = (name, properties, ...children) => {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
};

/** Return the sentence for a failed answer, which may be a proxy's and not ours. */
export function causeOf(status, text) {
  if (status === 401) return LOGGED_OUT;
  try {
    return JSON.parse(text).detail ?? UNREADABLE;
  } catch {
    return status === 413 ? "This is too large for the server." : UNREADABLE;
  }
}

export function clearFailure() {
  document.querySelector(".failure")?.remove();
}

export function showFailure(cause) {
  if (document.querySelector(".failure p")?.firstChild.data === cause) return;
  clearFailure();
  const said = element("p", { role: "alert" }, cause);
  if (cause === LOGGED_OUT) {
    const logIn = element("a", { href: document.body.dataset.login, target: "_blank" }, "Log in in a new tab");
    said.append(" ", logIn, ", then try again.");
  }
  const close = element("button", { type: "button", className: "quiet small", onclick: clearFailure }, "Close");
  // An open dialog covers the rest of the page.
  const parent = document.querySelector("dialog[open]") ?? document.body;
  parent.append(element("div", { className: "notice error failure" }, said, close));
}
