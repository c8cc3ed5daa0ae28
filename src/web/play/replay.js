// Steps through a finished game on the board itself.

import { byId, onClicks, typed } from "../common/dom.js";
import { clamped } from "../grid/camera.js";
import { field } from "./field.js";
import { guessAt, marksAt, momentInWords, rowsAt } from "./moments.js";
import { state, update } from "./state.js";

const MOVE_MS = 400;

const slider = typed("replay-slider", HTMLInputElement);

/** @type {import("./moments.js").Review | undefined} */
let review;
/**
 * Set while the replay runs.
 * @type {number | undefined}
 */
let timer;

function pause() {
  clearInterval(timer);
  timer = undefined;
  byId("replay-play").textContent = "Replay";
}

/** @param {number} wanted */
function show(wanted) {
  if (!review || !state.game) return;
  const moment = clamped(wanted, 0, review.moves.length);
  const words = momentInWords(review, moment);
  slider.valueAsNumber = moment;
  slider.ariaValueText = byId("replay-text").textContent = words;
  const marks = marksAt(review, moment);
  update({ moment: { rows: rowsAt(review, state.game.position, moment), marks } });
  field.pointAt(marks.map(({ cell }) => cell));
}

/** @param {number} moment at which the replay stops */
export function goTo(moment) {
  pause();
  show(moment);
}

/** The replay waits at a needless guess, since that is what there is to learn from. */
function advance() {
  const moment = slider.valueAsNumber + 1;
  show(moment);
  if (!review || moment >= review.moves.length || guessAt(review, moment)?.needless) pause();
}

function play() {
  if (slider.value === slider.max) show(0);
  timer = setInterval(advance, MOVE_MS);
  byId("replay-play").textContent = "Pause";
}

/** @param {import("./moments.js").Review | undefined} next of the game on show, which is then at its end */
export function offerReplay(next) {
  review = next;
  byId("replay").hidden = !review?.moves.length;
  slider.max = String(review?.moves.length ?? 0);
  goTo(Infinity);
}

export function startReplay() {
  onClicks({
    "replay-play": () => (timer === undefined ? play() : pause()),
    "replay-back": () => goTo(slider.valueAsNumber - 1),
    "replay-next": () => goTo(slider.valueAsNumber + 1),
  });
  slider.addEventListener("input", () => goTo(slider.valueAsNumber));
}
