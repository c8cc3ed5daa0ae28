// Playing a game: on the home page with mines of its own, on a stored board, or from a link.

import { startAdvice } from "./advice.js";
import { startDelivery } from "./delivery.js";
import { startField } from "./field.js";
import { startHome } from "./home.js";
import { startJoining } from "./joining.js";
import { startLeaderboard } from "./leaderboard.js";
import { startLinks } from "./links.js";
import { startReplay } from "./replay.js";
import { startReview } from "./review.js";
import { startScoreboard } from "./scoreboard.js";

export { showHomeGame } from "./home.js";
export { leavePlay, showBoardGame, showLinkedGame } from "./links.js";

export function startPlay() {
  startDelivery();
  // The card must be on show before the board can measure itself.
  startScoreboard();
  startField();
  startHome();
  startJoining();
  startLinks();
  startAdvice();
  startReview();
  startReplay();
  startLeaderboard();
}
