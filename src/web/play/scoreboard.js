// What is said round the board: the mines left, the outcome, the clock, and what game this is.

import { sizeOf } from "../boards/boards.js";
import { showCurl } from "../common/curl.js";
import { byId, onClicks, typed } from "../common/dom.js";
import { askUser } from "../common/question.js";
import { resign } from "./delivery.js";
import { isGone, isInPlay, isLoading, millisecondsPlayed, state, watch } from "./state.js";

const CLOCK_TICK_MS = 200;

function drawClock() {
  if (isGone(state)) return;
  const seconds = Math.floor(millisecondsPlayed(state) / 1000);
  const text = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (byId("play-clock").textContent !== text) byId("play-clock").textContent = text;
}

function outcome() {
  const { game } = state;
  if (isGone(state)) return "Deleted";
  if (isLoading(state)) return "Loading…";
  if (game?.status === "won") return "You won!";
  if (game?.status !== "lost") return "";
  return game.position.some((row) => row.includes("X")) ? "That was a mine." : "You resigned.";
}

function about() {
  const { board, game } = state;
  const guessing = board?.no_guess ? "no guessing needed" : "may need a guess";
  const facts = board ? [sizeOf(board), board.difficulty, guessing, board.closed_at && "closed to new ranks"] : [];
  const rank = game?.player && game.hints > 0 && "unranked";
  const text = [...facts, game?.player && `played by ${game.player}`, rank].filter(Boolean).join(", ");
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function draw() {
  const { place, game, size, record, call } = state;
  byId("play-card").hidden = place === "away" || (place === "link" && !game && !record.isStarted);
  byId("play-resign").hidden = place === "home" || !isInPlay(state);
  byId("play-mines").textContent = `Mines left: ${(game ? game.mines - game.flags : size.mines).toLocaleString()}`;
  byId("play-status").textContent = outcome();
  byId("play-status").dataset.status = isGone(state) ? "lost" : game?.status;
  byId("play-about").textContent = about();
  byId("play-share").hidden = !record.contents.ticket;
  typed("play-link", HTMLAnchorElement).href = record.link;
  drawClock();
  showCurl("play-curl", call);
}

async function offerToResign() {
  if (await askUser("Resign this game?", "It counts as lost, and you get its review.", ["Resign"])) await resign();
}

export function startScoreboard() {
  watch(draw);
  onClicks({ "play-resign": offerToResign });
  setInterval(drawClock, CLOCK_TICK_MS);
}
