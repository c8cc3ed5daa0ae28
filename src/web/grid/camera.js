// Which part of a grid a canvas shows. Points are in CSS pixels from the canvas's top left.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ left: number, top: number, width: number, height: number }} Area
 * @typedef {{ centre: Point, scale: number }} View
 */

const LARGEST_SCALE = 64;
/** Small enough to show the whole of Life's plane. */
const SMALLEST_SCALE = 1e-14;

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamped(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/**
 * @param {Area} area
 * @param {number[]} cell
 */
export function holds({ left, top, width, height }, [x, y]) {
  return x >= left && y >= top && x < left + width && y < top + height;
}

/**
 * The least area that holds them all.
 * @param {number[][]} cells
 * @returns {Area}
 */
export function areaOf(cells) {
  if (cells.length === 0) return { left: 0, top: 0, width: 0, height: 0 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of cells) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return { left, top, width: right - left + 1, height: bottom - top + 1 };
}

export class Camera {
  /** The place in the grid that is in the middle of the canvas. */
  centre = { x: 0, y: 0 };
  /** Pixels a cell. */
  scale = 16;
  /** The canvas's size. */
  width = 1;
  height = 1;
  /**
   * The grid's edges, if it has any. The view stays within them.
   * @type {Area | undefined}
   */
  bounds;

  /** @returns {View} */
  get view() {
    return { centre: this.centre, scale: this.scale };
  }

  get left() {
    return this.centre.x - this.width / 2 / this.scale;
  }

  get top() {
    return this.centre.y - this.height / 2 / this.scale;
  }

  /**
   * @param {Point} point
   * @returns {Cell}
   */
  cellAt({ x, y }) {
    return [Math.floor(this.left + x / this.scale), Math.floor(this.top + y / this.scale)];
  }

  /**
   * @param {Cell} cell
   * @returns {Point} its top left
   */
  pointOf([x, y]) {
    return { x: (x - this.left) * this.scale, y: (y - this.top) * this.scale };
  }

  /** @returns {Area} the grid's cells of which any part shows */
  visible() {
    let [left, top] = this.cellAt({ x: 0, y: 0 });
    let right = Math.ceil(this.left + this.width / this.scale);
    let bottom = Math.ceil(this.top + this.height / this.scale);
    if (this.bounds) {
      [left, top] = [Math.max(left, 0), Math.max(top, 0)];
      [right, bottom] = [Math.min(right, this.bounds.width), Math.min(bottom, this.bounds.height)];
    }
    return { left, top, width: right - left, height: bottom - top };
  }

  /** @param {Area} area */
  scaleToFit({ width, height }) {
    return Math.min(this.width / width, this.height / height);
  }

  /**
   * @param {Point} centre
   * @param {number} scale
   */
  moveTo({ x, y }, scale = this.scale) {
    const { bounds } = this;
    this.scale = this.#allowed(scale);
    if (!bounds) {
      this.centre = { x, y };
      return;
    }
    const halfAcross = Math.min(this.width / this.scale, bounds.width) / 2;
    const halfDown = Math.min(this.height / this.scale, bounds.height) / 2;
    this.centre = {
      x: clamped(x, halfAcross, bounds.width - halfAcross),
      y: clamped(y, halfDown, bounds.height - halfDown),
    };
  }

  /** @param {Area} area */
  fit(area) {
    this.moveTo({ x: area.left + area.width / 2, y: area.top + area.height / 2 }, this.scaleToFit(area));
  }

  /** @param {Point} shift how far the grid is dragged */
  pan({ x, y }) {
    this.moveTo({ x: this.centre.x - x / this.scale, y: this.centre.y - y / this.scale });
  }

  /**
   * @param {number} factor
   * @param {Point} point which keeps its place in the grid
   */
  zoom(factor, point = { x: this.width / 2, y: this.height / 2 }) {
    const scale = this.#allowed(this.scale * factor);
    const change = 1 / this.scale - 1 / scale;
    const x = this.centre.x + (point.x - this.width / 2) * change;
    const y = this.centre.y + (point.y - this.height / 2) * change;
    this.moveTo({ x, y }, scale);
  }

  /** @param {Cell[]} cells which are brought to the middle, from as far off as need be, unless they all show */
  reveal(cells) {
    const area = areaOf(cells);
    const { x, y } = this.pointOf([area.left, area.top]);
    const [right, bottom] = [x + area.width * this.scale, y + area.height * this.scale];
    if (x > -1 && y > -1 && right < this.width + 1 && bottom < this.height + 1) return;
    const middle = { x: area.left + area.width / 2, y: area.top + area.height / 2 };
    this.moveTo(middle, Math.min(this.scale, this.scaleToFit(area)));
  }

  /** @param {number} scale */
  #allowed(scale) {
    const least = this.bounds ? this.scaleToFit(this.bounds) : SMALLEST_SCALE;
    return Math.min(LARGEST_SCALE, Math.max(least, scale));
  }
}
