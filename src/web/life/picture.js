// The part in view of a pattern with too many cells to hold, as the API draws it.

import { send } from "../common/api.js";
import { Queue } from "../common/queue.js";
import { requestOf } from "./universe.js";
import { palette } from "../grid/palette.js";

/**
 * @typedef {import("../grid/camera.js").Area} Area
 * @typedef {import("../grid/camera.js").Camera} Camera
 * @typedef {import("./universe.js").Universe} Universe
 */

/**
 * @param {Area} one
 * @param {Area} other
 */
function overlap(one, other) {
  const left = Math.max(one.left, other.left);
  const top = Math.max(one.top, other.top);
  const width = Math.min(one.left + one.width, other.left + other.width) - left;
  const height = Math.min(one.top + one.height, other.top + other.height) - top;
  return width > 0 && height > 0 ? [left, top, width, height] : undefined;
}

/** @param {Blob} png in which live cells are dark, and dead ones light */
async function maskOf(png) {
  const bitmap = await createImageBitmap(png);
  const mask = new OffscreenCanvas(bitmap.width, bitmap.height);
  const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (mask.getContext("2d"));
  pen.drawImage(bitmap, 0, 0);
  const image = pen.getImageData(0, 0, mask.width, mask.height);
  for (let red = 0; red < image.data.length; red += 4) image.data[red + 3] = image.data[red] < 128 ? 255 : 0;
  pen.putImageData(image, 0, 0);
  return mask;
}

export class LifePicture {
  #fetching = new Queue("life-picture-error");
  #isFetching = false;
  /** @type {{ universe: Universe, view: string } | undefined} */
  #asked;
  /** @type {{ image: CanvasImageSource, viewport: number[] } | undefined} */
  #shown;
  #onArrival;

  /** @param {() => void} onArrival */
  constructor(onArrival) {
    this.#onArrival = onArrival;
  }

  forget() {
    this.#fetching.cancel();
    this.#isFetching = false;
    this.#asked = this.#shown = undefined;
  }

  /**
   * Paints the latest picture in its place on an empty canvas, and asks for a better one if there is one.
   * @param {CanvasRenderingContext2D} pen
   * @param {Camera} camera
   * @param {Universe} universe
   */
  paint(pen, camera, universe) {
    this.#refresh(camera, universe);
    if (!this.#shown) return;
    const [left, top, width, height] = this.#shown.viewport;
    const { x, y } = camera.pointOf([left, top]);
    pen.save();
    pen.imageSmoothingEnabled = false;
    pen.drawImage(this.#shown.image, x, y, width * camera.scale, height * camera.scale);
    if (!universe.colours) {
      Object.assign(pen, { globalCompositeOperation: "source-in", fillStyle: palette().live });
      pen.fillRect(0, 0, camera.width, camera.height);
    }
    pen.restore();
  }

  /**
   * One picture is asked for at a time, so that a long drag or a quick run still gets some.
   * @param {Camera} camera
   * @param {Universe} universe
   */
  #refresh(camera, universe) {
    const viewport = overlap(camera.visible(), universe.area);
    const cells_per_pixel = 2 ** Math.max(0, Math.ceil(-Math.log2(camera.scale)));
    const view = `${viewport} ${cells_per_pixel}`;
    if (!viewport || this.#isFetching || (this.#asked?.universe === universe && this.#asked.view === view)) return;
    this.#asked = { universe, view };
    this.#isFetching = true;
    const json = { ...requestOf(universe), format: "png", viewport, cells_per_pixel, cell_size: 1 };
    void this.#fetching.run(async (signal) => {
      try {
        const { body, headers } = await send({ path: "/life/export", json }, signal);
        // Two states are shown in the page's colours, and more in the rule's own.
        const image = await (universe.colours ? createImageBitmap(body) : maskOf(body));
        signal.throwIfAborted();
        this.#shown = { image, viewport: String(headers.get("X-Viewport")).split(",").map(Number) };
      } finally {
        if (!signal.aborted) this.#isFetching = false;
      }
      this.#onArrival();
    });
  }
}
