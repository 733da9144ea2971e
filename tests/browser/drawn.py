"""Reads the drawn table off a page, and sets tables up for it."""

import re

_READ = """() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const number = (node) => Number(node.textContent.replaceAll(",", ""));
  const cards = (root) => all("[data-card]", root).map((node) => node.dataset.card).join("");
  const bySeat = (read) => all(".seat[data-seat]").map((seat) => [seat.dataset.seat, read(seat)]);
  return {
    stacks: bySeat((seat) => number(seat.querySelector(".seat-stack"))),
    cards: bySeat(cards).filter(([, held]) => held),
    pot: all(".pot-total b").map(number)[0] ?? 0,
    pots: all(".pots b").map(number),
    boards: all(".board").map(cards),
  };
}"""

_OVERLAPS = """() => {
  const parts = ".plate, .hole, .tags, .wager:not(.gone) > *, .markers, .board, .pot-total, .pot";
  const boxes = [...document.querySelectorAll(parts)]
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => box.width);
  const name = (node) => `${node.className || "bet"} ${node.closest(".seat")?.dataset.seat ?? ""}`;
  const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
  return boxes.flatMap((one, at) => [
    ...(one.box.left < 0 || one.box.right > innerWidth ? [`${name(one.node)} is cut off`] : []),
    ...boxes.slice(0, at)
      .filter(({ node }) => !node.closest(".spot")?.contains(one.node))
      .filter(({ box }) => shared(box, one.box, "left", "right") > 2)
      .filter(({ box }) => shared(box, one.box, "top", "bottom") > 2)
      .map(({ node }) => `${name(node)} / ${name(one.node)}`),
  ]);
}"""

LONG_NAMES = (
    *("Bartholomew Featherstonehaugh", "Žofie", "Eva", "W" * 16, "Jan"),
    *("Maximiliane von Habsburg", "Priya", "Tomás", "calls_or_folds", "<b>Ingrid</b>"),
)


def on_screen(page):
    seen = page.evaluate(_READ)
    by_seat = {key: {int(seat): each for seat, each in seen[key]} for key in ("stacks", "cards")}
    return seen | by_seat


def overlaps(page):
    """List the things on the table that cover one another."""
    return page.evaluate(_OVERLAPS)


def overhear(page):
    """Return a function that gives every card named in the page's source and its answers."""
    answers = []
    page.on("requestfinished", lambda request: answers.append(request.response()))

    def cards():
        heard = [each.text() for each in answers if "/static/" not in each.url]
        return set(re.findall(r'"([2-9TJQKA][cdhs])"', " ".join([page.content(), *heard])))

    return cards


def open_table(club, mode, stacks, **settings):
    """Open a table and seat its players. Return its id and its seats' tokens."""
    body = {"name": "Kitchen", "mode": mode, **settings}
    table = club.api.post(f"/clubs/{club.slug}/tables", json=body).raise_for_status().json()["id"]
    seats = [
        {"seat": seat, "player": LONG_NAMES[seat - 1], "stack": stack}
        for seat, stack in enumerate(stacks, 1)
    ]
    sat = [club.api.post(f"/tables/{table}/seats", json=seat).raise_for_status() for seat in seats]
    return table, [each.json()["token"] for each in sat]


def latest_hand(club, table):
    return club.api.get(f"/hands/{club.api.get(f'/tables/{table}').json()['hand']}").json()
