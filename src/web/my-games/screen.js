// The games that this browser remembers: those in play, the results, and the best times and streaks.

import { nameOf, sizeOf } from "../boards/boards.js";
import { isProblem } from "../common/api.js";
import { byId, element, formatted } from "../common/dom.js";
import { allRecords } from "../common/game-record.js";
import { messageBox, say } from "../common/messages.js";
import { askUser } from "../common/question.js";
import { Queue } from "../common/queue.js";
import { counted, inSeconds } from "../common/wording.js";
import { presetOf } from "../play/choices.js";
import { synchronize } from "../play/outbox.js";
import { talliesOf } from "./tally.js";

/**
 * @typedef {import("../common/game-record.js").GameRecord} GameRecord
 * @typedef {import("../common/game-record.js").GameSummary} GameSummary
 * @typedef {{ record: GameRecord, game: GameSummary }} Entry
 */

const MOST_RESULTS_SHOWN = 50;

const refreshing = new Queue("games-error");

/** @param {GameSummary} game */
function kindOf(game) {
  const grade = game.difficulty ?? (game.no_guess ? "no guessing" : "may need a guess");
  if (game.board_id !== null) return `Stored board, ${sizeOf(game)}, ${grade}`;
  const preset = presetOf(game);
  return `${preset ? preset.charAt(0).toUpperCase() + preset.slice(1) : sizeOf(game)}, ${grade}`;
}

/** @param {GameSummary} game */
function standingOf({ status, moves_played, milliseconds, hints }) {
  if (status === "playing") return `${counted(moves_played, "move")} so far`;
  const result = `${status === "won" ? "Won in" : "Lost after"} ${inSeconds(milliseconds ?? 0)}`;
  return hints > 0 ? `${result}, with ${counted(hints, "hint")}` : result;
}

/** @param {GameRecord} record */
async function forget(record) {
  const text = "It leaves this list, and your best times and streaks. The server keeps it.";
  if (await askUser("Forget this game?", text, ["Forget it"])) record.forget();
  draw();
}

/** @param {Entry} entry */
function rowFor({ record, game }) {
  const { board } = record.contents;
  const name = board ? nameOf(board) : kindOf(game);
  const time = game.ended_at ?? game.created_at;
  const action = game.status === "playing" ? "Continue" : "Review";
  return element(
    "li",
    {},
    element("a", { href: record.link, dir: "auto" }, name),
    element("small", {}, standingOf(game)),
    element("time", { dateTime: time }, formatted(time)),
    element(
      "small",
      {},
      element("button", { type: "button", className: "link", onclick: () => forget(record) }, "Forget"),
    ),
    element("a", { href: record.link, className: "button", ariaLabel: `${action} ${name}` }, action),
  );
}

/**
 * @param {string} id
 * @param {Entry[]} entries
 * @param {string} ifNone
 */
function fill(id, entries, ifNone) {
  byId(id).replaceChildren(
    ...(entries.length > 0 ? entries.map(rowFor) : [element("li", { className: "hint" }, ifNone)]),
  );
}

/** @param {[string, import("./tally.js").Tally]} tallied */
function rowForTally([kind, { played, won, best, streak, bestStreak }]) {
  const figures = [`${won} of ${played}`, best === undefined ? "None" : inSeconds(best), streak, bestStreak];
  const cells = figures.map((figure) => element("td", {}, String(figure)));
  return element("tr", {}, element("th", { scope: "row" }, kind), ...cells);
}

function draw() {
  const entries = allRecords().flatMap((record) => {
    const game = record.contents.summary;
    return game ? [{ record, game }] : [];
  });
  const inPlay = entries.filter(({ game }) => game.status === "playing");
  const ended = entries.filter(({ game }) => game.status !== "playing");
  ended.sort((one, other) => Date.parse(one.game.ended_at ?? "") - Date.parse(other.game.ended_at ?? ""));
  fill("games-in-play", inPlay, "No game is in play.");
  fill("games-ended", ended.slice(-MOST_RESULTS_SHOWN).reverse(), "No game has ended yet.");
  const games = ended.map(({ game }) => game);
  byId("games-tallies").replaceChildren(...talliesOf(games, kindOf).map(rowForTally));
  byId("games-figures").hidden = ended.length === 0;
}

/**
 * A game in play may have moves waiting, or may have been finished or deleted elsewhere.
 * @param {AbortSignal} signal
 */
async function refresh(signal) {
  for (const record of allRecords().filter(({ isInPlay }) => isInPlay)) {
    const before = JSON.stringify(record.contents);
    try {
      await synchronize(record, undefined, () => {}, signal);
    } catch (error) {
      if (!isProblem(error, "not_found")) throw error;
      say(messageBox("games-note", "status"), "A game that was in play is gone: it or its board has been deleted.");
    }
    if (JSON.stringify(record.contents) !== before) draw();
  }
}

export function showMyGames() {
  document.title = "My games - Parlor";
  draw();
  return refreshing.run(refresh);
}

export function leaveMyGames() {
  refreshing.cancel();
}
