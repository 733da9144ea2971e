// The line to a table. Its event stream says when to look, and each look is a whole view.

const PATIENCE = 10_000;
const SILENCE = 45_000; // longer than the stream's heartbeat
const LONGEST_PAUSE = 8000;

/** Wait, but no longer than it takes for the network or the page to come back. */
export function pause(tries) {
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
  #looking = Promise.resolve();
  #nextLook = null;
  #stream = null;
  #isEnded = false;

  /** `onView(view)` and `onConnection(isUp)` may be called often, `onEnd(problem)` once. */
  constructor(table, token, { onView, onConnection, onEnd }) {
    Object.assign(this, { onView, onConnection, onEnd, table: `/tables/${table}`, skew: 0 });
    this.headers = token ? { Authorization: `Bearer ${token}` } : { "X-CSRFToken": document.body.dataset.csrf ?? "" };
  }

  /** `{ok, status, body}`. Throws if no answer comes, or none that is the API's. */
  async send(method, path, body) {
    const answer = await fetch(`/api/v1${path}`, {
      method,
      headers: { ...this.headers, "Content-Type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (answer.status >= 500 || answer.status === 429) throw new Error(answer.statusText);
    this.skew = Date.parse(answer.headers.get("Date")) - Date.now() || 0;
    return { ok: answer.ok, status: answer.status, body: await answer.json() };
  }

  /** Resolves once a view that was asked for after this call is drawn. Calls share a request. */
  look() {
    this.#nextLook ??= this.#looking.then(async () => {
      this.#nextLook = null;
      const { ok, body } = await this.send("GET", `${this.table}/view`);
      if (ok) this.onView(body);
      else this.#end(body);
    });
    this.#looking = this.#nextLook.catch(() => this.#stream?.abort());
    return this.#nextLook;
  }

  async follow() {
    addEventListener("offline", () => this.#stream?.abort());
    // A phone that slept may hold a stream that is dead without knowing it.
    document.addEventListener("visibilitychange", () => document.hidden || this.look());
    for (let tries = 0; !this.#isEnded; tries++) {
      this.#stream = new AbortController();
      try {
        await this.look();
        await this.#listen(this.#stream, () => (tries = 0));
      } catch {
        // Whatever cut the line, the cure is to try again.
      }
      if (this.#isEnded) return;
      this.onConnection(false);
      await pause(tries);
    }
  }

  // EventSource cannot send a seat's token, and hides the heartbeat.
  async #listen(stream, onNews) {
    const countDown = () => setTimeout(() => stream.abort(), SILENCE);
    let silence = countDown();
    const answer = await fetch(`/api/v1${this.table}/events`, { headers: this.headers, signal: stream.signal });
    if (!answer.ok) return;
    const reader = answer.body.pipeThrough(new TextDecoderStream()).getReader();
    this.onConnection(true);
    for (let chunk; !(chunk = await reader.read()).done; ) {
      clearTimeout(silence);
      silence = countDown();
      onNews();
      if (!chunk.value.match(/^:.*\s*$/)) this.look();
    }
  }

  #end(problem) {
    this.#isEnded = true;
    this.#stream?.abort();
    this.onEnd(problem);
  }
}
