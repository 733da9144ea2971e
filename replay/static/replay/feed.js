// The connection to a table. Each event on its stream makes the page fetch the whole view again.

const REQUEST_TIMEOUT = 10_000;
const STREAM_TIMEOUT = 45_000; // longer than the stream's heartbeat
const LONGEST_PAUSE = 8000;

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

  /** `onView(view)` and `onConnection(isUp)` may be called often, `onEnd(problem)` once. */
  constructor(table, token, { onView, onConnection, onEnd }) {
    Object.assign(this, { onView, onConnection, onEnd, table: `/tables/${table}`, clockSkew: 0 });
    this.headers = token ? { Authorization: `Bearer ${token}` } : { "X-CSRFToken": document.body.dataset.csrf ?? "" };
  }

  /** Call the API and return `{ok, status, body}`. Throw if the call should be tried again. */
  async send(method, path, body) {
    const answer = await fetch(`/api/v1${path}`, {
      method,
      headers: { ...this.headers, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(REQUEST_TIMEOUT),
    });
    if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
    this.clockSkew = Date.parse(answer.headers.get("Date")) - Date.now() || 0;
    return { ok: answer.ok, status: answer.status, body: await answer.json() };
  }

  /** Fetch and draw a view that is newer than this call. Calls that come together share a request. */
  refresh() {
    this.#nextRefresh ??= this.#refreshing.then(async () => {
      this.#nextRefresh = null;
      const { ok, body } = await this.send("GET", `${this.table}/view`);
      if (ok) this.onView(body);
      else this.#end(body);
    });
    this.#refreshing = this.#nextRefresh.catch(() => this.#stream?.abort());
    return this.#nextRefresh;
  }

  async follow() {
    addEventListener("offline", () => this.#stream?.abort());
    // A phone that slept may hold a stream that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh());
    for (let tries = 0; !this.#isEnded; tries++) {
      this.#stream = new AbortController();
      try {
        await this.refresh();
        await this.#listen(this.#stream, () => (tries = 0));
      } catch {
        // Whatever broke the connection, the cure is to try again.
      }
      if (this.#isEnded) return;
      this.onConnection(false);
      await backOff(tries);
    }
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
