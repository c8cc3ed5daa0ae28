// Work in progress that is there next time. A tab gets its own back, and a new tab the one last worked on.

import { Saved } from "./saved.js";

/** A draft may be large, and may change many times a second. */
const WRITE_DELAY_MS = 1000;

/** @template T */
export class Draft {
  /** @type {Saved<T>[]} */
  #copies;
  #current;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {string} name
   * @param {() => T} current
   */
  constructor(name, current) {
    this.#copies = [new Saved(name, "sessionStorage"), new Saved(name, "localStorage")];
    this.#current = current;
    addEventListener("pagehide", () => this.#write());
    document.addEventListener("visibilitychange", () => this.#write());
  }

  read() {
    const [own, latest] = this.#copies;
    return own.read() ?? latest.read();
  }

  markChanged() {
    this.#timer ??= setTimeout(() => this.#write(), WRITE_DELAY_MS);
  }

  /** A tab that has changed nothing writes nothing, so it never replaces another's work. */
  #write() {
    if (this.#timer === undefined) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const value = this.#current();
    for (const copy of this.#copies) copy.write(value);
  }
}
