// Points at the cells of a canvas, with a mouse or with fingers, and looks at what is drawn there.

import { CLICK } from "./harness.js";

export class Grid {
  constructor(page, id) {
    this.page = page;
    this.canvas = page.locator(`#${id}`);
  }

  /** The place in the grid at the canvas's top left, and the pixels a cell. */
  async view() {
    await this.canvas.scrollIntoViewIfNeeded();
    const [left, top, scale] = (await this.canvas.getAttribute("data-view")).split(" ").map(Number);
    return { left, top, scale };
  }

  async pointOf([x, y]) {
    const { left, top, scale } = await this.view();
    const box = await this.canvas.boundingBox();
    return { x: box.x + (x + 0.5 - left) * scale, y: box.y + (y + 0.5 - top) * scale };
  }

  async click(cell, options) {
    const { x, y } = await this.pointOf(cell);
    await this.page.mouse.click(x, y, { ...CLICK, ...options });
  }

  /** In one leap, as a quick hand does it. */
  async drag(from, to) {
    const [start, end] = [await this.pointOf(from), await this.pointOf(to)];
    await this.page.mouse.move(start.x, start.y);
    await this.page.mouse.down();
    await this.page.mouse.move(end.x, end.y);
    await this.page.mouse.up();
  }

  async tap(cell) {
    const { x, y } = await this.pointOf(cell);
    await this.page.touchscreen.tap(x, y);
  }

  /** Puts a finger on each cell, moves each by its shift in pixels, and lifts them once `until` is done. */
  async touch(cells, shifts, until = () => {}) {
    const STEPS = 6;
    const session = await this.page.context().newCDPSession(this.page);
    const starts = [];
    for (const cell of cells) starts.push(await this.pointOf(cell));
    const send = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await send("touchStart", starts);
    for (let step = 1; shifts.length > 0 && step <= STEPS; step++) {
      const share = step / STEPS;
      const moved = starts.map(({ x, y }, id) => ({ x: x + shifts[id][0] * share, y: y + shifts[id][1] * share }));
      await send("touchMove", moved);
    }
    await until();
    await send("touchEnd", []);
  }

  /** What the page says of the cell under the mouse. */
  async describe(cell) {
    const { x, y } = await this.pointOf(cell);
    await this.page.mouse.move(x + 1, y);
    return this.canvas.locator("+ .zoom .readout").textContent();
  }

  /** The colour near a cell's top left, which no number covers. */
  async colour(cell) {
    return this.canvas.evaluate(
      (canvas, { cell: [x, y], left, top, scale }) => {
        const pixel = (place) => (place + 0.16) * scale * devicePixelRatio;
        return String(canvas.getContext("2d").getImageData(pixel(x - left), pixel(y - top), 1, 1).data);
      },
      { cell, ...(await this.view()) },
    );
  }
}
