// The board: it shows the game, turns clicks into moves, and keeps the player's place in it.

import { chosen } from "../common/dom.js";
import { Saved } from "../common/saved.js";
import { isCovered } from "../grid/mine-painter.js";
import { Minefield } from "../grid/minefield.js";
import { chosenFields } from "./choices.js";
import { deliver, order } from "./delivery.js";
import { remindOfName } from "./joining.js";
import { isGone, isLoading, isOver, rowsOf, state, symbolAt, update, watch } from "./state.js";

/**
 * @typedef {import("../grid/camera.js").Cell} Cell
 * @typedef {import("./state.js").PlayState} PlayState
 */

export const field = new Minefield("play-canvas", { act, flag, chord: (cell) => move({ action: "chord", cell }) });

/** @param {import("../common/game-record.js").Move} chosenMove */
function move(chosenMove) {
  if (isOver(state) || isLoading(state) || isGone(state)) return;
  if (!state.record.isStarted) {
    if (state.place !== "home") return remindOfName();
    order({ path: "/games", json: chosenFields() });
  }
  state.record.add(chosenMove);
  update();
  void deliver();
}

/** @param {Cell} cell */
function flag(cell) {
  const symbol = symbolAt(state, cell);
  if (isCovered(symbol)) move({ action: symbol === "F" ? "unflag" : "flag", cell });
}

/** @param {Cell} cell */
function act(cell) {
  const symbol = symbolAt(state, cell);
  if (Number(symbol) > 0) move({ action: "chord", cell });
  else if (chosen("play-tool") === "flag") flag(cell);
  else if (symbol === "?") move({ action: "open", cell });
}

/**
 * @param {PlayState} state
 * @returns {import("../grid/mine-painter.js").Scene}
 */
function sceneOf(state) {
  const { game, moment } = state;
  const rows = moment?.rows ?? rowsOf(state);
  return {
    rows,
    start: game ? null : state.board?.start,
    waiting: [...state.record.waiting.values()].map(({ cell }) => cell),
    wrongFlags: rows === game?.position ? game.wrong_flags : [],
    probabilities: state.showsProbabilities ? state.probabilities : undefined,
    marks: moment?.marks ?? state.hintMarks,
  };
}

/**
 * An open number, near which there is most likely something to do.
 * @param {string[]} rows
 * @returns {Cell | undefined}
 */
function middleNumber(rows) {
  const numbered = [...rows.keys()].filter((y) => /[1-8]/.test(rows[y]));
  const y = numbered.at(numbered.length / 2);
  return y === undefined ? undefined : [rows[y].search(/[1-8]/), y];
}

/**
 * @param {PlayState} state
 * @returns {Saved<import("../grid/camera.js").View>}
 */
function savedView({ record }) {
  return new Saved(`view ${record.key}`, "sessionStorage");
}

/** @param {PlayState} left */
function keepView(left) {
  if (left.game) savedView(left).write(field.view);
}

/** @param {PlayState} before */
function draw(before) {
  const isAnother = state.record !== before.record;
  if (isAnother) keepView(before);
  if (state.place === "away") return;
  const scene = sceneOf(state);
  const earlierRows = rowsOf(before);
  const isResized = scene.rows.length !== earlierRows.length || scene.rows[0].length !== earlierRows[0].length;
  // A game that was begun here is already in view, unlike one that was fetched.
  const hasArrived = state.game && !before.game && state.call?.path === state.record.callTo().path;
  if (!isAnother && !isResized && !hasArrived) return field.update(scene);
  field.open(scene, middleNumber(scene.rows) ?? state.board?.start);
  const view = savedView(state).read();
  if (view) field.view = view;
}

export function startField() {
  watch(draw);
  addEventListener("pagehide", () => keepView(state));
  document.addEventListener("visibilitychange", () => keepView(state));
}
