// Reads swaps as people type them: `0 1, 1 2`, `0-1 1-2`, `0,1; 1,2` or `[[0,1],[1,2]]`.

const PAIR = /^(\d+)(?:\s*,\s*|-|\s+-\s+|\s+)(\d+)$/;
const JOINED_PAIR = /^\d+[-,]\d+,?$/;

/**
 * @param {string} text
 * @returns {string[]} a piece for each swap
 */
function split(text) {
  if (/[;()[\]]/.test(text)) return text.split(/[;()[\]]/);
  const words = text.split(/\s+/);
  return words.every((word) => JOINED_PAIR.test(word)) ? words : text.split(",");
}

/**
 * Refuses a piece that is not a pair, rather than pairing its numbers with another's.
 * @param {string} text
 */
export function readSwaps(text) {
  const pieces = split(text.trim()).map((piece) => piece.replace(/^[\s,]+|[\s,]+$/g, ""));
  return pieces.filter(Boolean).map((piece, index) => {
    const pair = PAIR.exec(piece);
    if (!pair) throw new Error(`Swap ${index + 1}, “${piece}”, must be two positions. Write swaps like 0 1, 1 2.`);
    return [Number(pair[1]), Number(pair[2])];
  });
}
