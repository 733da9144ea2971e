// The connection to a table. Each event on its stream makes the page fetch the whole view again.

const REQUEST_TIMEOUT = 10_000;
const STREAM_TIMEOUT = 45_000; // longer than the stream's heartbeat
const LONGEST_PAUSE = 8000;

/** Return a name that no other device will choose. Plain HTTP has no `crypto.randomUUID`. */
export const randomName = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(36)).join("");

/** Wait longer after each try, but wake as soon as the network or the page comes back. */
export function backOff(tries) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const wake = () => {
      waiting.abort();
      resolve();
    };
    addEventListener("online", wake, waiting);
    document.addEventListener("visibilitychange", wake, waiting);
    setTimeout(wake, Math.min(500 * 2 ** tries, LONGEST_PAUSE));
  });
}

export class Feed {
  #refreshing = Promise.resolve();
  #nextRefresh = null;
  #stream = null;
  #isEnded = false;
  #isMoving = false;
  /** Whether to keep the stream in a hidden tab, for a player who must hear of their turn at once. */
  listensWhenHidden = false;

  /** `onEnd(problem)` is called once, and the other three may be called often. */
  constructor(table, token, { onView, onConnection, onLogin, onEnd }) {
    Object.assign(this, { token, onView, onConnection, onLogin, onEnd, table: `/tables/${table}`, clockSkew: 0 });
  }

  get #isResting() {
    return document.hidden && !this.listensWhenHidden;
  }

  get headers() {
    if (this.token) return { Authorization: `Bearer ${this.token}` };
    // Logging in again in another tab changes the cookie, but not this page.
    return { "X-CSRFToken": document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "" };
  }

  /** Call the API and return `{ok, status, body}`. Throw if the call should be tried again. */
  async send(method, path, body, key) {
    const answer = await fetch(`/api/v1${path}`, {
      method,
      headers: { ...this.headers, "Content-Type": "application/json", ...(key && { "Idempotency-Key": key }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT),
    });
    if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
    if ([401, 403, 404].includes(answer.status) && (await this.#isLoggedOut())) {
      this.needsLogin = true;
      this.onLogin(true);
      throw new Error("Logged out");
    }
    if (this.needsLogin && (method !== "GET" || !(await this.#isLoggedOut()))) {
      this.needsLogin = false;
      this.onLogin(false);
    }
    this.clockSkew = Date.parse(answer.headers.get("Date")) - Date.now() || 0;
    return { ok: answer.ok, status: answer.status, body: answer.status === 204 ? null : await answer.json() };
  }

  // To a stranger the API says that there is no such table, so this takes a question of its own.
  async #isLoggedOut() {
    if (this.token) return false;
    const { status } = await fetch("/api/v1/me", { signal: AbortSignal.timeout(REQUEST_TIMEOUT) });
    return status === 401 || status === 403;
  }

  /** Fetch and draw a view that is newer than this call. Calls that come together share a request. */
  refresh() {
    this.#nextRefresh ??= this.#refreshing.then(async () => {
      this.#nextRefresh = null;
      const table = this.table;
      const { ok, body } = await this.send("GET", `${table}/view`);
      if (table !== this.table) return;
      if (ok) this.onView(body);
      else this.#end(body);
    });
    this.#refreshing = this.#nextRefresh.catch(() => this.#stream?.abort());
    return this.#nextRefresh;
  }

  async follow() {
    addEventListener("offline", () => this.#stream?.abort());
    // A browser has only six connections to a server, so a hidden tab holds none: it looks now and then.
    document.addEventListener("visibilitychange", () => this.#isResting && this.#stream?.abort());
    for (let tries = 0; !this.#isEnded; tries++) {
      this.#stream = new AbortController();
      try {
        await this.refresh();
        if (!this.#isResting) await this.#listen(this.#stream, () => (tries = 0));
      } catch {
        // Whatever broke the connection, the cure is to try again.
      }
      if (this.#isEnded) return;
      if (this.#isMoving) {
        this.#isMoving = false;
        continue;
      }
      if (!this.#isResting) this.onConnection(false);
      await backOff(this.#isResting ? Infinity : tries);
    }
  }

  /** Follow another table from now on. */
  moveTo(table) {
    this.table = `/tables/${table}`;
    this.#isMoving = true;
    this.#stream?.abort();
  }

  // EventSource cannot send a seat's token, and hides the heartbeat.
  async #listen(stream, onEvent) {
    const countDown = () => setTimeout(() => stream.abort(), STREAM_TIMEOUT);
    let silence = countDown();
    const answer = await fetch(`/api/v1${this.table}/events`, { headers: this.headers, signal: stream.signal });
    if (!answer.ok) return;
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
    this.onConnection(true);
    for (let chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(silence);
      silence = countDown();
      onEvent();
      if (!chunk.value.match(/^:.*\s*$/)) this.refresh();
    }
  }

  #end(problem) {
    this.#isEnded = true;
    this.#stream?.abort();
    this.onEnd(problem);
  }
}

/** Show or hide the request to log in, which both pages of a table have. */
export function askForLogin(isNeeded) {
  document.querySelector("#log-in").hidden = !isNeeded;
}
