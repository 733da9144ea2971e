// A key that has just appeared under a finger does nothing for a moment, so that the second half
// of a double tap, or a tap meant for what was there before, cannot press it.

const MOMENT = 500;
const FINGER = 16; // how far a second tap may land from the first, in pixels

/** Make a key ignore taps for a moment. */
export function hold(key, time = MOMENT) {
  key.ariaDisabled = true;
  setTimeout(() => (key.ariaDisabled = null), time);
  return key;
}

function keysAt(pad, { clientX: x, clientY: y }) {
  return [...pad.querySelectorAll("button, a")].filter((key) => {
    const { left, right, top, bottom, width } = key.getBoundingClientRect();
    return width && x > left - FINGER && x < right + FINGER && y > top - FINGER && y < bottom + FINGER;
  });
}

/** Hold each key of the pad that appears, or moves to, where it was tapped a moment ago. */
export function guardAgainstDoubleTaps(pad) {
  let tap = null;
  const onClick = (event) => {
    const key = event.target.closest("button, a");
    if (key?.ariaDisabled) {
      event.preventDefault();
      event.stopPropagation();
    } else if (key && event.detail) {
      tap = { event, known: new Set(keysAt(pad, event)), until: performance.now() + MOMENT };
    }
  };
  const onChange = () => {
    const left = tap ? tap.until - performance.now() : 0;
    if (left <= 0) return;
    for (const key of keysAt(pad, tap.event)) {
      if (!tap.known.has(key)) tap.known.add(hold(key, left));
    }
  };
  pad.addEventListener("click", onClick, { capture: true });
  new MutationObserver(onChange).observe(pad, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
