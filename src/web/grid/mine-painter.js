// Paints the rows of a Minesweeper layout or position, as the API writes them.

import { palette } from "./palette.js";

/**
 * @typedef {import("./camera.js").Cell} Cell
 * @typedef {import("./camera.js").Camera} Camera
 * @typedef {CanvasRenderingContext2D} Pen
 *
 * @typedef {object} Scene
 * @property {string[]} rows
 * @property {Cell | null} [start]
 * @property {string[]} [stuck] a position whose covered cells are shaded
 * @property {number[][] | null} [probabilities]
 * @property {Cell[]} [waiting] cells whose moves are on their way to the server
 * @property {Cell[]} [wrongFlags]
 * @property {Mark[]} [marks]
 *
 * @typedef {{ cell: Cell, colour: "safe" | "danger" | "clue", isDashed?: boolean }} Mark
 */

/** Cells smaller than this many pixels are only a colour each. */
const SMALLEST_DETAILED = 9;
/** A cell is drawn in a square of this side, which is then scaled. */
const SIDE = 32;

/** @param {string} symbol */
export function isCovered(symbol) {
  return symbol === "?" || symbol === "F";
}

/**
 * Only what is certain reads 0 or 100.
 * @param {number} probability
 */
export function percent(probability) {
  if (probability === 0 || probability === 1) return probability * 100;
  return Math.max(1, Math.min(99, Math.round(probability * 100)));
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} [opacity]
 */
function tile(pen, colour, opacity = 1) {
  Object.assign(pen, { fillStyle: colour, globalAlpha: opacity });
  pen.fillRect(0.5, 0.5, SIDE - 1, SIDE - 1);
  pen.globalAlpha = 1;
}

/**
 * @param {Pen} pen
 * @param {string} text
 * @param {string} colour
 * @param {string} font
 */
function write(pen, text, colour, font) {
  Object.assign(pen, { fillStyle: colour, font: `${font} system-ui, sans-serif` });
  pen.fillText(text, SIDE / 2, SIDE / 2 + 1, SIDE - 2);
}

const MINE = new Path2D("M10.5 16a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0M16 6v20M6 16h20M9.5 9.5l13 13M22.5 9.5l-13 13");
const POLE = new Path2D("M12 7v18M8 25h12");
const CROSS = new Path2D("M5 5l22 22M27 5l-22 22");
const DOTS = new Path2D("M7 16h4M14 16h4M21 16h4");
const PENNANT = new Path2D("M13 6l12 6l-12 6z");

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Cell} cell
 */
function paintCell(pen, { rows, stuck, probabilities }, [x, y]) {
  const colours = palette();
  const symbol = rows[y][x];
  tile(pen, isCovered(symbol) || (stuck && isCovered(stuck[y][x])) ? colours.covered : colours.ground);
  Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 2 });
  if (symbol === "*" || symbol === "X") {
    if (symbol === "X") tile(pen, colours.danger);
    pen.fillStyle = colours.ink;
    pen.fill(MINE);
    pen.stroke(MINE);
  } else if (symbol === "F") {
    pen.stroke(POLE);
    pen.fillStyle = colours.danger;
    pen.fill(PENNANT);
  } else if (symbol === "?" && probabilities) {
    const risk = probabilities[y][x];
    tile(pen, risk === 0 ? colours.safe : colours.danger, risk === 0 ? 0.4 : risk * 0.7);
    write(pen, String(percent(risk)), colours.ink, "italic 600 18px");
  } else if (Number(symbol) > 0) {
    write(pen, symbol, colours.numbers[Number(symbol)], "700 20px");
  }
}

/**
 * A pixel a cell, kept for as long as its rows are.
 * @type {WeakMap<string[], { colours: object, picture: OffscreenCanvas }>}
 */
const overviews = new WeakMap();

/** @param {string} colour as `#rrggbb` */
function opaque(colour) {
  return parseInt(`${colour.slice(1)}ff`, 16);
}

/** @param {string[]} rows */
function overviewOf(rows) {
  const colours = palette();
  const known = overviews.get(rows);
  if (known?.colours === colours) return known.picture;
  /** @type {Record<string, string>} */
  const bySymbol = { "?": colours.covered, F: colours.danger, X: colours.danger, "*": colours.ink, 0: colours.ground };
  const image = new ImageData(rows[0].length, rows.length);
  const pixels = new DataView(image.data.buffer);
  const pixelBySymbol = new Map(Object.entries(bySymbol).map(([symbol, colour]) => [symbol, opaque(colour)]));
  const otherPixel = opaque(colours.lines);
  const symbols = rows.join("");
  for (let index = 0; index < symbols.length; index++) {
    pixels.setUint32(4 * index, pixelBySymbol.get(symbols[index]) ?? otherPixel);
  }
  const picture = new OffscreenCanvas(image.width, image.height);
  picture.getContext("2d")?.putImageData(image, 0, 0);
  overviews.set(rows, { colours, picture });
  return picture;
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Cell} cell
 * @param {number} side in pixels
 * @param {() => void} paint in a square of SIDE
 */
function inCell(pen, camera, cell, side, paint) {
  const { x, y } = camera.pointOf(cell);
  const overhang = (side - camera.scale) / 2;
  pen.save();
  pen.translate(x - overhang, y - overhang);
  pen.scale(side / SIDE, side / SIDE);
  paint();
  pen.restore();
}

/**
 * The first click and the marks, which stay large enough to find at any zoom.
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 */
function paintMarks(pen, camera, { start, marks = [], waiting = [], wrongFlags = [] }) {
  const side = Math.max(camera.scale, 2 * SMALLEST_DETAILED);
  pen.lineWidth = 3;
  if (start) {
    inCell(pen, camera, start, side, () => {
      pen.strokeStyle = palette().safe;
      pen.beginPath();
      pen.arc(SIDE / 2, SIDE / 2, SIDE / 2 - 3, 0, 2 * Math.PI);
      pen.stroke();
    });
  }
  pen.strokeStyle = palette().ink;
  for (const cell of wrongFlags) inCell(pen, camera, cell, camera.scale, () => pen.stroke(CROSS));
  for (const cell of waiting) {
    inCell(pen, camera, cell, side, () => {
      tile(pen, palette().cursor, 0.3);
      pen.stroke(DOTS);
    });
  }
  for (const { cell, colour, isDashed } of marks) {
    inCell(pen, camera, cell, side, () => {
      tile(pen, palette()[colour], 0.3);
      pen.strokeStyle = palette()[colour];
      pen.setLineDash(isDashed ? [4, 3] : []);
      pen.strokeRect(2, 2, SIDE - 4, SIDE - 4);
    });
  }
}

/**
 * @param {Pen} pen
 * @param {Camera} camera
 * @param {Scene} scene
 */
export function paintScene(pen, camera, scene) {
  const corner = camera.pointOf([0, 0]);
  const across = scene.rows[0].length * camera.scale;
  const down = scene.rows.length * camera.scale;
  if (camera.scale < SMALLEST_DETAILED) {
    pen.imageSmoothingEnabled = camera.scale < 1;
    // A board of one row would otherwise be a hairline.
    const [width, height] = [across, down].map((side) => Math.max(side, SMALLEST_DETAILED));
    pen.drawImage(overviewOf(scene.stuck ?? scene.rows), corner.x, corner.y, width, height);
  } else {
    Object.assign(pen, { fillStyle: palette().lines, textAlign: "center", textBaseline: "middle" });
    pen.fillRect(corner.x, corner.y, across, down);
    const { left, top, width, height } = camera.visible();
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        inCell(pen, camera, [x, y], camera.scale, () => paintCell(pen, scene, [x, y]));
      }
    }
  }
  paintMarks(pen, camera, scene);
}
