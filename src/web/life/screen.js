// The Game of Life. Every generation is computed by the API.

import { showCurl } from "../common/curl.js";
import { byId, onClicks } from "../common/dom.js";
import { say } from "../common/messages.js";
import { drawBrush } from "./brush.js";
import { LifeCanvas } from "./canvas.js";
import { LifeDraft } from "./draft.js";
import { drawExtras, startExtras } from "./extras.js";
import { hasPattern } from "./links.js";
import { note, openLink, startOpening } from "./opening.js";
import { pauseLife, startRunning } from "./running.js";
import { choicesOf, drawChoices, onChoices } from "./settings.js";
import { applyChoices, changing, hasPendingChoices, state, update, watch, withUndo } from "./state.js";
import { MOST_CELLS, requestOf, withCells } from "./universe.js";

export { pauseLife };

/** @typedef {import("./state.js").LifeState} LifeState */

const canvas = new LifeCanvas(state.universe, paint, () => draft.markChanged());
/** @type {LifeDraft} */
const draft = new LifeDraft(canvas);

/**
 * @param {Partial<LifeState>} changes
 * @param {boolean} isNew
 */
function draw(changes, isNew) {
  const { universe, call, saveAs, choices, undos, playing } = state;
  const [generation, population] = [universe.generation, universe.population].map((count) => count.toLocaleString());
  byId("life-status").textContent = `Generation ${generation}, population ${population}`;
  byId("life-undo").ariaDisabled = String(undos.length === 0 && !hasPendingChoices());
  byId("life-play").textContent = playing ? "Pause" : "Play";
  drawChoices(choices);
  drawBrush(universe.colours);
  drawExtras(universe);
  if ("universe" in changes) canvas.show(universe, isNew);
  // Once a link's pattern is here, a reload must bring back the run and not its start.
  if (isNew && location.hash.startsWith("#/life?")) history.replaceState(history.state, "", "#/life");
  const callToShow = call ?? { path: "/life/step", json: { ...requestOf(universe), generations: 0, format: "rle" } };
  showCurl("life-curl", callToShow, saveAs);
}

/**
 * @param {import("../grid/camera.js").Cell[]} stroke
 * @param {number} cellState
 * @param {boolean} startsStroke
 */
function paint(stroke, cellState, startsStroke) {
  const { cells } = state.universe;
  if (!cells) return say(note, `A pattern of over ${MOST_CELLS.toLocaleString()} cells cannot be drawn on.`);
  const drawn = new Set(stroke.map(String));
  const next = cells.filter(([x, y]) => !drawn.has(`${x},${y}`));
  if (cellState > 0) for (const [x, y] of stroke) next.push([x, y, cellState]);
  update({
    universe: withCells(state.universe, next),
    call: undefined,
    undos: startsStroke ? withUndo() : state.undos,
  });
}

/** A choice that is not in force is the latest change, so it is undone first. */
function undo() {
  pauseLife();
  changing.cancel();
  note.replaceChildren();
  const undos = [...state.undos];
  const { universe, call } = (hasPendingChoices() ? undefined : undos.pop()) ?? state;
  const choices = choicesOf(universe);
  const kept = Object.entries(state.preferences).filter(
    ([name]) => Reflect.get(choices, name) === Reflect.get(state.choices, name),
  );
  update({ universe, call, undos, choices, preferences: Object.fromEntries(kept) });
}

/** @param {Partial<import("./settings.js").Choices>} changes */
function choose(changes) {
  note.replaceChildren();
  // The size cannot be edited on the plane, so one that was refused must not stay there.
  const isPlane = changes.model === "plane";
  const { width, height } = isPlane ? choicesOf(state.universe) : state.choices;
  const { rule } = state.preferences;
  const preferences = isPlane ? { ...(rule && { rule }) } : { ...state.preferences, ...changes };
  update({ choices: { ...state.choices, width, height, ...changes }, preferences });
  void changing.queue(applyChoices);
}

/** @param {import("./links.js").LinkFields} fields of the address */
export async function showLife(fields) {
  document.title = "The Game of Life - Parlor";
  if (hasPattern(fields)) await openLink(fields);
}

export function startLife() {
  startRunning();
  startOpening();
  startExtras();
  onClicks({ "life-undo": undo });
  onChoices(choose);
  watch(draw);
  update({ universe: state.universe });
  draft.restore();
  // Only now is a change the user's, which makes this tab's run the latest.
  watch(() => draft.markChanged());
}
