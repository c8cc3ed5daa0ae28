// Keeps slow, late and failing responses in order. Every call to the API runs in a queue.
//
// Work gets a signal, and hands it to all that it awaits. Work that is no longer wanted is aborted,
// so it throws at its next await and never touches the page.

import { Problem } from "./api.js";
import { element } from "./dom.js";
import { messageBox, say } from "./messages.js";
import { messageFor } from "./wording.js";

/** @typedef {(signal: AbortSignal) => unknown} Work */

export class Queue {
  #wanted = new AbortController();
  #last = Promise.resolve(true);
  #message;
  #words;

  /**
   * @param {string} messageId for the element that shows a failure, and has `data-busy` while there is work
   * @param {import("./wording.js").Words} [words]
   */
  constructor(messageId, words = {}) {
    this.#message = messageBox(messageId, "alert");
    this.#words = words;
  }

  /** Takes away any failure on show. */
  dismiss() {
    this.#message.replaceChildren();
  }

  /** @param {unknown} error */
  report(error) {
    say(this.#message, messageFor(error, this.#words));
  }

  /** Drops all work, and any failure on show. */
  cancel() {
    this.#wanted.abort();
    this.#wanted = new AbortController();
    this.#last = Promise.resolve(true);
    this.dismiss();
    this.#message.removeAttribute("data-busy");
  }

  /**
   * Does `work` in place of any earlier work.
   * @param {Work} work
   */
  run(work) {
    this.cancel();
    return this.queue(work);
  }

  /**
   * Does `work` after all earlier work, unless some of that fails.
   * @param {Work} work
   * @param {() => unknown} retry what is offered after a failure that may pass
   * @returns {Promise<boolean>} whether it was done
   */
  queue(work, retry = () => this.queue(work)) {
    const { signal } = this.#wanted;
    const turn = this.#last.then(() => this.#attempt(work, signal, retry));
    this.#last = turn;
    this.dismiss();
    this.#message.setAttribute("data-busy", "");
    void turn.then(() => this.#last === turn && this.#message.removeAttribute("data-busy"));
    return turn;
  }

  /** Resolves when the work queued so far is over. */
  settled() {
    return this.#last;
  }

  /**
   * @param {Work} work
   * @param {AbortSignal} signal
   * @param {() => unknown} retry
   */
  async #attempt(work, signal, retry) {
    try {
      signal.throwIfAborted();
      await work(signal);
      return !signal.aborted;
    } catch (error) {
      const wasDropped = signal.aborted || (error instanceof DOMException && error.name === "AbortError");
      if (!wasDropped) this.#fail(error, retry);
      return false;
    }
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} retry
   */
  #fail(error, retry) {
    this.cancel();
    if (!(error instanceof Problem && error.mayPass)) return this.report(error);
    const label = error.code === "unauthorized" ? "Enter a key" : "Try again";
    const button = element("button", { type: "button", onclick: () => retry() }, label);
    say(this.#message, messageFor(error, this.#words), " ", button);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
