// The action list. It ends at the furthest step that the viewer has reached.

import { el, fill } from "./dom.js";
import { phrase } from "./format.js";

const MARGIN = 32;

export class Log {
  constructor(root, onPick) {
    Object.assign(this, { root, onPick });
  }

  setUp(frames) {
    this.frames = frames;
    this.lines = frames.map((frame) => {
      const pick = this.onPick && { type: "button", tabindex: -1, onclick: () => this.onPick(frame.step) };
      return el(pick ? "button.line" : "div.line", { ...pick, "data-kind": frame.kind });
    });
    fill(this.root);
  }

  /** Mark `step`; everything up to `seen` has been looked at already. */
  draw(step, seen = step) {
    this.frames.slice(0, seen + 1).forEach((frame, at) => {
      const line = this.lines[at];
      if (!line.parentNode) this.root.append(el("li", line));
      fill(line, phrase(frame.parts));
      line.classList.toggle("ahead", at > step);
      line.classList.toggle("flagged", Boolean(frame.finding));
      if (at === step) line.setAttribute("aria-current", "step");
      else line.removeAttribute("aria-current");
    });
    // Scrolling the list itself leaves the page where it is.
    const { offsetTop, offsetHeight } = this.lines[step];
    const { scrollTop, clientHeight } = this.root;
    const lowest = offsetTop + offsetHeight + MARGIN - clientHeight;
    this.root.scrollTop = Math.min(Math.max(scrollTop, lowest), offsetTop - MARGIN);
  }
}
