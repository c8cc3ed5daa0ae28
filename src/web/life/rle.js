// Live cells to RLE and back, as far as the page needs: it reads only what Parlor writes.

/**
 * @typedef {[x: number, y: number, state: number]} LiveCell
 * @typedef {import("../grid/camera.js").Area} Area
 */

/** States 1 to 24 are a letter each. Every further 24 have a prefix as well. */
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX";
const PREFIXES = ["", ..."pqrstuvwxy"];

/**
 * @param {string} prefix
 * @param {string} letter
 */
function stateOf(prefix, letter) {
  return letter === "o" ? 1 : PREFIXES.indexOf(prefix) * LETTERS.length + LETTERS.indexOf(letter) + 1;
}

/** @param {number} state */
function symbolOf(state) {
  if (state === 1) return "o";
  return PREFIXES[Math.floor((state - 1) / LETTERS.length)] + LETTERS[(state - 1) % LETTERS.length];
}

/**
 * @param {number} count
 * @param {string} symbol
 */
function run(count, symbol) {
  return count > 1 ? count + symbol : symbol.repeat(count);
}

/**
 * @param {string} text
 * @param {number[]} origin
 */
export function decode(text, [left, top]) {
  /** @type {LiveCell[]} */
  const cells = [];
  let [x, y] = [left, top];
  const body = text.replace(/^(#|x =).*$/gm, "").replace(/\s/g, "");
  for (const [, digits, prefix, letter] of body.matchAll(/(\d*)([p-y]?)([bo$.A-X])/g)) {
    const count = Number(digits || 1);
    const state = stateOf(prefix, letter);
    for (let index = 0; state > 0 && index < count; index++) cells.push([x + index, y, state]);
    [x, y] = letter === "$" ? [left, y + count] : [x + count, y];
  }
  return cells;
}

/**
 * RLE with no rule and no position.
 * @param {LiveCell[]} cells
 * @param {Area} area which holds them
 */
export function encode(cells, { left, top, width, height }) {
  const sorted = cells.toSorted((one, other) => one[1] - other[1] || one[0] - other[0]);
  let body = "";
  let [column, row] = [left, top];
  for (const [x, y, state] of sorted) {
    if (y > row) column = left;
    body += run(y - row, "$") + run(x - column, "b") + symbolOf(state);
    [column, row] = [x + 1, y];
  }
  return `x = ${width}, y = ${height}\n${body}!`;
}

/** @param {string} grid as Parlor writes RLE or a macrocell */
export function withoutRule(grid) {
  return grid.replace(/, rule = .*|^#R .*\n/m, "");
}

/** @param {string} grid as Parlor writes RLE */
export function withoutPosition(grid) {
  return grid.replace(/^#CXRLE.*\n/, "");
}
