// Keeps each game's moves in the browser. Where storage is off or full, a game lasts as long as the page.

/**
 * @typedef {import("../boards/boards.js").Summary} Summary
 * @typedef {{ action: "open" | "flag" | "unflag" | "chord", cell: import("../grid/camera.js").Cell }} Move
 */

/** @param {Summary} board whose time tells it from another database's board of the same id */
function keyOf({ id, created_at }) {
  return `parlor-game ${id} ${created_at}`;
}

/**
 * @param {Summary} board
 * @returns {Move[]}
 */
export function storedMoves(board) {
  try {
    const moves = JSON.parse(localStorage.getItem(keyOf(board)) ?? "[]");
    return Array.isArray(moves) ? moves : [];
  } catch {
    return [];
  }
}

/**
 * @param {Summary} board
 * @param {Move[]} moves
 * @returns {boolean} whether they were stored
 */
export function storeMoves(board, moves) {
  try {
    if (moves.length > 0) localStorage.setItem(keyOf(board), JSON.stringify(moves));
    else localStorage.removeItem(keyOf(board));
    return true;
  } catch {
    return false;
  }
}

/** @param {Summary} board */
export function forgetMoves(board) {
  storeMoves(board, []);
}
