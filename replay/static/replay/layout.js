// Where the seats go, in per cent of the table: [x, y] of the name, then [x, y] of the bet.
// The first seat is at the bottom. Each list runs up the left side, and the right mirrors it.

const WIDE = {
  bottom: [50, 92, 50, 68.5],
  top: [50, 16, 50, 28.5],
  sides: {
    3: [[15, 28, 28, 38]],
    4: [[8.5, 54, 22, 51]],
    5: [[10, 70, 23, 62], [28, 17, 32, 30]],
    6: [[13, 77, 25, 65], [13, 29, 25, 36]],
    7: [[18, 85, 31, 67], [8.5, 44, 22, 44], [34, 16, 36, 29]],
    8: [[24, 89, 30, 69], [8.5, 54, 22, 51], [24, 18, 30, 31]],
    9: [[28, 91, 32, 70], [8.5, 67, 22, 61], [11, 31, 23, 38], [37, 16, 38, 29]],
    10: [[28, 91, 32, 70], [9, 70, 22, 62], [9, 36, 22, 40], [28, 16, 32, 30]],
  },
};

const TALL = {
  bottom: [50, 94, 50, 73.5],
  top: [50, 12, 50, 24],
  sides: {
    3: [[14, 29, 34, 32]],
    4: [[12.5, 38, 34, 33]],
    5: [[12.5, 68, 34, 68], [17, 19, 34, 28]],
    6: [[12.5, 72, 34, 69], [12.5, 32, 34, 31]],
    7: [[13, 75, 34, 71], [12.5, 41, 34, 34], [28, 13, 36, 24]],
    8: [[14, 81, 34, 76], [12.5, 55, 33, 66], [14, 28, 35, 30]],
    9: [[16, 86, 34, 77], [12.5, 65, 34, 67], [12.5, 39, 34, 33], [29, 13, 37, 24]],
    10: [[16, 87, 34, 77], [12.5, 66, 34, 67], [12.5, 42, 34, 34], [16, 21, 36, 26]],
  },
};

function spots({ bottom, top, sides }, count) {
  const left = sides[count] ?? [];
  const right = left.map(([x, y, betX, betY]) => [100 - x, y, 100 - betX, betY]).reverse();
  return [bottom, ...left, ...(count % 2 ? [] : [top]), ...right];
}

/** Give a seat its place in both shapes of the table; the style sheet picks one. */
export function place(node, index, count) {
  for (const [shape, layout] of [["wide", WIDE], ["tall", TALL]]) {
    const spot = spots(layout, count)[index];
    ["x", "y", "bet-x", "bet-y"].forEach((name, at) => {
      node.style.setProperty(`--${shape}-${name}`, `${spot[at]}%`);
    });
    node.toggleAttribute("data-right", spot[0] > 50);
    if (layout === WIDE) node.toggleAttribute("data-end", Math.abs(spot[0] - 50) > 33);
  }
}
