// The games that have an address of their own: one on a stored board, and one from its own link.

import { nameOf } from "../boards/boards.js";
import { ShareBox } from "../boards/share.js";
import { ask, isProblem } from "../common/api.js";
import { byId } from "../common/dom.js";
import { GameRecord, allRecords, recordsOnBoards } from "../common/game-record.js";
import { Queue } from "../common/queue.js";
import { deliver } from "./delivery.js";
import { replaceState, state, watch } from "./state.js";

const opening = new Queue("play-link-error");
const shareBox = new ShareBox("play-share-board");

/** @param {string} title */
function showTitle(title) {
  document.title = `${title} - Parlor`;
  byId("play-title").textContent = title;
}

/** @param {import("./state.js").PlayState} next */
function enter(next) {
  byId("play-view").append(byId("play-card"));
  if (next.board) showTitle(nameOf(next.board));
  replaceState(next);
  void deliver();
}

/**
 * Asks for something that may be gone.
 * @param {import("../common/api.js").Call} call
 * @param {AbortSignal} signal
 */
function find(call, signal) {
  return ask(call, signal).catch((error) => {
    if (!isProblem(error, "not_found")) throw error;
  });
}

/**
 * A leaderboard tells of its board, and unlike the board itself it is open to guests.
 * @param {number} id
 * @param {import("../common/api.js").Call} call for the leaderboard
 * @param {AbortSignal} signal
 * @returns {Promise<import("./state.js").Board | undefined>}
 */
async function findBoard(id, call, signal) {
  const leaderboard = await find(call, signal);
  return leaderboard?.board && { ...leaderboard.board, id };
}

/**
 * @param {number} id
 * @param {string | undefined} invitation
 */
export function showBoardGame(id, invitation) {
  showTitle(`Board ${id}`);
  return opening.run(async (signal) => {
    const record = recordsOnBoards().get(id) ?? new GameRecord();
    // A game goes on with its own token, even when the invitation has been withdrawn or is not in the address.
    const board =
      (record.contents.ticket && (await findBoard(id, record.callTo("/leaderboard"), signal))) ??
      (await findBoard(id, { path: `/boards/${id}/leaderboard`, token: invitation }, signal));
    if (!board) {
      record.forget();
      throw new Error(invitation ? "This board has been deleted, or its link withdrawn." : "There is no such board.");
    }
    shareBox.show(id, invitation);
    enter({ place: "board", record, size: board, board, invitation });
  });
}

/**
 * @param {number} id
 * @param {string | undefined} token
 */
export function showLinkedGame(id, token) {
  showTitle(`Game ${id}`);
  return opening.run(async (signal) => {
    /** @type {import("../common/game-record.js").Game | undefined} */
    const game = await find({ path: `/games/${id}`, token }, signal);
    if (!game) throw new Error("There is no such game.");
    const { created_at, board_id } = game;
    const isThisGame = (/** @type {GameRecord} */ { contents: { ticket } }) =>
      ticket?.id === id && ticket.created_at === created_at;
    const record = allRecords().find(isThisGame) ?? new GameRecord(`${id}@${created_at}`);
    const call = { path: `/games/${id}/leaderboard`, token };
    const board = board_id === null ? undefined : await findBoard(board_id, call, signal);
    const ticket = { id, created_at, token: token ?? record.contents.ticket?.token };
    record.change({ ticket, board: board && { id: board.id, name: board.name } });
    enter({ place: "link", record, size: game, board });
  });
}

export function leavePlay() {
  opening.cancel();
  replaceState({ place: "away", record: new GameRecord(), size: state.size });
}

export function startLinks() {
  watch(() => (byId("play-share-board").hidden = state.place !== "board"));
}
