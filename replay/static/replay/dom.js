// The few things that every module does to the page. Text is only ever set as text.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];

/** Make an element: el("span.card.big", {title: "…"}, child, …). Null, false and "" are left out. */
export function el(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const node = document.createElement(tag);
  if (classes.length) node.className = classes.join(" ");
  if (children[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(children.shift())) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (value !== false && value != null) node.setAttribute(name, value);
    }
  }
  return fill(node, ...children);
}

export function fill(node, ...children) {
  node.replaceChildren(...children.flat(3).filter((child) => child || child === 0));
  return node;
}

/** Fill a node only when what it shows has changed, so that nothing animates twice. */
export function refill(node, key, children) {
  if (node.drawn !== key) fill(node, children());
  node.drawn = key;
}

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return fill(node, children);
}

/** Keeps values in localStorage, where the browser allows that. */
export const storage = {
  get(key, otherwise) {
    try {
      return JSON.parse(localStorage.getItem(`burncard:${key}`)) ?? otherwise;
    } catch {
      return otherwise;
    }
  },
  set(key, value) {
    try {
      localStorage.setItem(`burncard:${key}`, JSON.stringify(value));
    } catch {
      // Storage is off or full: the value lasts as long as the page.
    }
  },
};
