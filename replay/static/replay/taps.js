// The scorekeeper's taps. They stay on the device until the server has them, and are numbered,
// so that sending them again never plays one twice.

import { storage } from "./dom.js";
import { backOff, randomName } from "./feed.js";

const BATCH = 200;

function freshQueue() {
  // `tried` counts the taps that may have arrived, and `seen` is the hand before the first.
  return { sender: randomName(), first: 0, taps: [], tried: 0, seen: {} };
}

export class Taps {
  #isSending = false;
  /** Why the server refused the first tap. The queue waits until that is dealt with. */
  refusal = null;

  constructor(feed, onChange) {
    Object.assign(this, { feed, onChange, key: `taps:${feed.table}` });
    const left = storage.get(this.key);
    this.isInherited = Boolean(left?.taps.length);
    this.queue = this.isInherited ? left : freshQueue();
  }

  get waiting() {
    return this.queue.taps;
  }

  add(tap, { hand, next_number }) {
    if (!this.waiting.length) this.queue.seen = { hand, number: next_number };
    this.waiting.push(tap);
    this.#changed();
  }

  /** Take back the last tap, if it has certainly not been played. */
  takeBack() {
    if (this.waiting.length <= this.queue.tried || this.waiting.at(-1).type === "undo") return false;
    this.waiting.pop();
    if (!this.waiting.length) this.refusal = null;
    this.#changed();
    return true;
  }

  /** Answer a refusal: `amend` gives the taps to go on with, against the table as it is now. */
  resume(amend) {
    Object.assign(this.queue, { taps: amend(this.waiting), seen: {} });
    this.refusal = null;
    this.#changed();
  }

  #changed() {
    storage.set(this.key, this.queue);
    this.onChange();
    this.send();
  }

  async send() {
    if (this.#isSending) return;
    this.#isSending = true;
    for (let tries = 0; this.waiting.length && !this.refusal; ) {
      try {
        await this.#sendBatch();
        tries = 0;
      } catch {
        await backOff(tries++);
      }
    }
    this.#isSending = false;
  }

  async #sendBatch() {
    const { queue } = this;
    queue.tried ||= Math.min(queue.taps.length, BATCH);
    storage.set(this.key, queue);
    const { sender, first, tried, seen } = queue;
    const taps = queue.taps.slice(0, tried);
    const { ok, body } = await this.feed.send("POST", `${this.feed.table}/taps`, { sender, first, taps, ...seen });
    if (body.tap > 0) {
      // A batch stands or falls as one, so send the good taps before the bad one on their own.
      queue.tried = body.tap;
      return;
    }
    if (body.code === "taps_missing") {
      // The server has forgotten this sender. `seen` still guards against playing a tap twice.
      queue.first = body.next;
      return;
    }
    await this.feed.refresh();
    queue.tried = 0;
    if (ok) {
      queue.first += queue.taps.splice(0, tried).length;
      queue.seen = { hand: body.hand?.id, number: body.hand?.next_number };
    } else {
      this.refusal = body;
    }
    if (this.isInherited && !queue.taps.length) {
      // Another tab may have found the same queue, and two must not count under one name.
      [this.queue, this.isInherited] = [freshQueue(), false];
    }
    this.#changed();
  }
}
