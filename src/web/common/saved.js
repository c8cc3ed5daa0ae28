// Keeps a value in the browser. Where storage is off or full, it lasts as long as the page.

/** @template T */
export class Saved {
  /** @type {{ value: T } | undefined} */
  #unstored;
  #key;
  #area;

  /**
   * @param {string} name
   * @param {"localStorage" | "sessionStorage"} area for all tabs, or for this one
   */
  constructor(name, area) {
    this.#key = `parlor ${location.pathname} ${name}`;
    this.#area = area;
  }

  /** @returns {T | undefined} */
  read() {
    if (this.#unstored) return this.#unstored.value;
    try {
      return JSON.parse(window[this.#area].getItem(this.#key) ?? "") ?? undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {T} value */
  write(value) {
    this.#unstored = this.#store(JSON.stringify(value)) ? undefined : { value };
    // A value that does not fit must not leave an older one behind.
    if (this.#unstored) this.#store("null");
  }

  /** @param {string} text */
  #store(text) {
    try {
      window[this.#area].setItem(this.#key, text);
      return true;
    } catch {
      return false;
    }
  }

  /** @param {() => T} current which is written whenever the page may be about to go */
  writeOnLeaving(current) {
    addEventListener("pagehide", () => this.write(current()));
    document.addEventListener("visibilitychange", () => document.hidden && this.write(current()));
  }

  /** @param {StorageEvent} event */
  isChangedBy(event) {
    return event.key === this.#key;
  }
}
