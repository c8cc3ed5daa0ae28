// Best times and streaks, counted over the games that this browser remembers.

/**
 * @typedef {import("../common/game-record.js").GameSummary} GameSummary
 * @typedef {{ played: number, won: number, best?: number, streak: number, bestStreak: number }} Tally
 */

/**
 * @param {GameSummary[]} games that have ended, in that order
 * @param {(game: GameSummary) => string} kindOf
 * @returns {[kind: string, tally: Tally][]} the most played first
 */
export function talliesOf(games, kindOf) {
  /** @type {Map<string, Tally>} */
  const tallies = new Map();
  for (const game of games) {
    const tally = tallies.get(kindOf(game)) ?? { played: 0, won: 0, streak: 0, bestStreak: 0 };
    tallies.set(kindOf(game), tally);
    const isWon = game.status === "won";
    tally.played++;
    if (isWon) tally.won++;
    tally.streak = isWon ? tally.streak + 1 : 0;
    tally.bestStreak = Math.max(tally.bestStreak, tally.streak);
    // As on a leaderboard, a win with a hint or in no time at all sets no time.
    if (isWon && game.hints === 0 && game.milliseconds)
      tally.best = Math.min(tally.best ?? Infinity, game.milliseconds);
  }
  return [...tallies].sort(([, one], [, other]) => other.played - one.played);
}
