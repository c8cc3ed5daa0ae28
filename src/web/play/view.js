// Draws the game's screen from its state.

import { sizeOf } from "../boards/boards.js";
import { showCurl } from "../common/curl.js";
import { byId, typed } from "../common/dom.js";
import { drawHint, marksOf } from "./advice.js";
import { drawLeaderboard, drawReview } from "./results.js";
import { isLoading, isOver, millisecondsPlayed, rowsOf } from "./state.js";

/** @typedef {import("./state.js").PlayState} PlayState */

const OUTCOMES = { playing: "", won: "You won!", lost: "That was a mine." };

/** @param {PlayState} state */
export function drawClock(state) {
  const seconds = Math.floor(millisecondsPlayed(state) / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (byId("play-clock").textContent !== text) byId("play-clock").textContent = text;
}

/** @param {PlayState} state */
function about({ board, game }) {
  const guessing = board?.no_guess ? "no guessing needed" : "may need a guess";
  const facts = board ? [sizeOf(board), board.difficulty, guessing] : [];
  return [...facts, game?.player && `played by ${game.player}`].filter(Boolean).join(", ");
}

/** @param {PlayState} state */
function drawControls(state) {
  const { place, game, size, outbox } = state;
  const { ticket, isStarted } = outbox;
  byId("play-choices").hidden = place !== "home";
  byId("play-entry").hidden = place !== "board";
  byId("play-new").hidden = place === "link";
  typed("play-name", HTMLInputElement).disabled = isStarted;
  byId("play-start").ariaDisabled = String(isStarted);
  byId("play-hint").ariaDisabled = String(!game || isOver(state));
  typed("play-probabilities", HTMLInputElement).checked = state.showsProbabilities ?? false;
  byId("play-percentages").hidden = !state.showsProbabilities;
  byId("play-mines").textContent = `Mines left: ${(game ? game.mines - game.flags : size.mines).toLocaleString()}`;
  byId("play-status").textContent = isLoading(state) ? "Loading…" : OUTCOMES[game?.status ?? "playing"];
  byId("play-status").dataset.status = game?.status;
  byId("play-about").textContent = about(state);
  byId("play-share").hidden = !ticket;
  const query = ticket?.token ? `?${new URLSearchParams({ token: ticket.token })}` : "";
  typed("play-link", HTMLAnchorElement).href = `#/games/${ticket?.id}${query}`;
}

/**
 * @param {PlayState} state
 * @returns {import("../grid/mine-painter.js").Scene}
 */
export function sceneOf(state) {
  return {
    rows: rowsOf(state),
    start: state.game ? null : state.board?.start,
    waiting: state.outbox.moves.map(({ cell }) => cell),
    wrongFlags: state.game?.wrong_flags,
    probabilities: state.showsProbabilities ? state.advice?.probabilities : undefined,
    marks: marksOf(state),
  };
}

/** @param {PlayState} state */
export function drawPanels(state) {
  drawControls(state);
  drawClock(state);
  drawHint(state);
  drawReview(state);
  drawLeaderboard(state);
  showCurl("play-curl", state.call);
}
