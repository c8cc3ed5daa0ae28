// Stepping, playing and jumping.

import { onClicks, typed } from "../common/dom.js";
import { wholeNumber } from "../common/forms.js";
import { pause } from "../common/queue.js";
import { change, state, update, whenReady } from "./state.js";
import { advanced, startOf } from "./universe.js";

const MOST_FRAMES_A_SECOND = 20;

export function pauseLife() {
  state.playing?.abort();
  if (state.playing) update({ playing: undefined });
}

function step() {
  pauseLife();
  return whenReady((signal) => change((from) => advanced(from, 1, signal), true));
}

/**
 * @param {AbortSignal} signal
 * @param {boolean} isFirst
 */
function playFrame(signal, isFirst) {
  const generationsASecond = Number(typed("life-speed", HTMLSelectElement).value);
  const generations = Math.ceil(generationsASecond / MOST_FRAMES_A_SECOND);
  const stepped = change((from) => advanced(from, generations, signal), isFirst);
  return Promise.all([stepped, pause((1000 * generations) / generationsASecond, signal)]);
}

async function play() {
  const run = new AbortController();
  update({ playing: run });
  let isFirst = true;
  /** @param {AbortSignal} signal */
  const frame = (signal) => playFrame(AbortSignal.any([signal, run.signal]), isFirst);
  while (state.playing === run && (await whenReady(frame, play))) isFirst = false;
  if (state.playing === run) pauseLife();
}

/** @param {SubmitEvent} event */
function jump(event) {
  event.preventDefault();
  const typedIn = typed("life-target", HTMLInputElement).value;
  pauseLife();
  return whenReady((signal) =>
    change((now) => {
      const start = startOf(now);
      const target = wholeNumber(typedIn, "The generation", start.generation, Number.MAX_SAFE_INTEGER);
      const from = target < now.generation ? start : now;
      return advanced(from, target - from.generation, signal);
    }, true),
  );
}

export function startRunning() {
  onClicks({ "life-play": () => (state.playing ? pauseLife() : play()), "life-step": step });
  typed("life-jump", HTMLFormElement).addEventListener("submit", jump);
}
