// Draws live cells, and lets people change them with a pointer or the keyboard.

/**
 * @typedef {[number, number]} Cell
 * @typedef {{ left: number, top: number, width: number, height: number }} Area
 */

/** @type {Record<string, Cell>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class LifeCanvas {
  /** @type {Cell[]} */
  cells = [];
  /** @type {Area} */
  area = { left: 0, top: 0, width: 1, height: 1 };
  /** @type {Cell} */
  #cursor = [0, 0];
  /** Whether the stroke in progress makes cells live. */
  #paints = true;
  #canvas;
  #onEdit;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} onEdit
   */
  constructor(canvas, onEdit) {
    this.#canvas = canvas;
    this.#onEdit = onEdit;
    canvas.addEventListener("pointerdown", (event) => this.#point(event, true));
    canvas.addEventListener("pointermove", (event) => event.buttons === 1 && this.#point(event, false));
    canvas.addEventListener("keydown", (event) => this.#press(event));
    for (const change of ["focus", "blur"]) canvas.addEventListener(change, () => this.draw());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** The size of a cell in CSS pixels, and where the area starts once it is centred. */
  #fit() {
    const { clientWidth, clientHeight } = this.#canvas;
    const size = Math.min(clientWidth / this.area.width, clientHeight / this.area.height);
    return { size, x: (clientWidth - size * this.area.width) / 2, y: (clientHeight - size * this.area.height) / 2 };
  }

  draw() {
    const [canvas, { left, top, width, height }, { size, x, y }] = [this.#canvas, this.area, this.#fit()];
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = canvas.getContext("2d");
    if (!pen) return;
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, x * devicePixelRatio, y * devicePixelRatio);
    pen.fillStyle = "#80808030";
    const [across, down] = size >= 6 ? [1, 1] : [width, height];
    for (let column = 0; column <= width; column += across) pen.fillRect(column * size - 0.5, 0, 1, height * size);
    for (let row = 0; row <= height; row += down) pen.fillRect(0, row * size - 0.5, width * size, 1);
    pen.fillStyle = getComputedStyle(canvas).color;
    const side = size >= 6 ? size - 1 : Math.max(size, 1);
    for (const [column, row] of this.cells)
      pen.fillRect((column - left) * size + 0.5, (row - top) * size + 0.5, side, side);
    if (canvas.matches(":focus-visible")) {
      Object.assign(pen, { strokeStyle: "#e2694a", lineWidth: 2 });
      pen.strokeRect(this.#cursor[0] * size, this.#cursor[1] * size, size, size);
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} startsStroke
   */
  #point(event, startsStroke) {
    const { size, x, y } = this.#fit();
    const [column, row] = [Math.floor((event.offsetX - x) / size), Math.floor((event.offsetY - y) / size)];
    if (column < 0 || row < 0 || column >= this.area.width || row >= this.area.height) return;
    this.#cursor = [column, row];
    this.#paint(startsStroke);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const toggles = event.key === " " || event.key === "Enter";
    if (!toggles && dx === 0 && dy === 0) return;
    event.preventDefault();
    const { width, height } = this.area;
    this.#cursor = [(this.#cursor[0] + dx + width) % width, (this.#cursor[1] + dy + height) % height];
    if (toggles) this.#paint(true);
    else this.draw();
  }

  /** @param {boolean} startsStroke the first cell of a stroke flips, and the rest follow it */
  #paint(startsStroke) {
    const [column, row] = [this.area.left + this.#cursor[0], this.area.top + this.#cursor[1]];
    const index = this.cells.findIndex(([x, y]) => x === column && y === row);
    if (startsStroke) this.#paints = index < 0;
    if (this.#paints !== index < 0) return;
    if (this.#paints) this.cells.push([column, row]);
    else this.cells.splice(index, 1);
    this.#onEdit();
  }
}
