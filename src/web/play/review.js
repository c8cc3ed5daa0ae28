// A finished game's figures and guesses.

import { ask, send } from "../common/api.js";
import { byId, definitions, element, onClicks, save } from "../common/dom.js";
import { Queue } from "../common/queue.js";
import { inSeconds } from "../common/wording.js";
import { guessInWords } from "./moments.js";
import { goTo, offerReplay } from "./replay.js";
import { isOver, state, watch } from "./state.js";

const MOST_GUESSES_SHOWN = 50;

const reviewing = new Queue("play-review-error", {
  sentences: { work_limit_exceeded: "This game is too large for that." },
});

/** @param {import("./moments.js").Guess} guess */
function itemFor(guess) {
  function onclick() {
    goTo(guess.move);
    byId("play-canvas").scrollIntoView({ block: "nearest" });
  }
  const button = element("button", { type: "button", className: "link", onclick }, `Move ${guess.move + 1}`);
  return element("li", {}, button, `. ${guessInWords(guess)}`);
}

/**
 * @param {import("../common/game-record.js").Game} game
 * @param {import("./moments.js").Review} review
 */
function draw(game, { three_bv, solved_three_bv, clicks, efficiency, three_bv_per_second, guesses }) {
  const keepsMinesSecret = game.board_id !== null && game.status === "lost" && !state.board?.closed_at;
  const facts = definitions({
    Time: inSeconds(game.milliseconds ?? 0),
    "3BV solved": three_bv === null ? "None" : `${solved_three_bv.toLocaleString()} of ${three_bv.toLocaleString()}`,
    "3BV a second": three_bv_per_second?.toFixed(2) ?? "None",
    Clicks: clicks.toLocaleString(),
    Efficiency: efficiency === null ? "None" : `${Math.round(100 * efficiency)}%`,
    Hints: game.hints.toLocaleString(),
    "Wrong flags": keepsMinesSecret ? "Kept secret" : game.wrong_flags.length.toLocaleString(),
    Guesses: guesses?.length.toLocaleString() ?? "Too much work to find",
  });
  byId("review-facts").replaceChildren(...facts);
  byId("review-guesses").replaceChildren(...(guesses ?? []).slice(-MOST_GUESSES_SHOWN).map(itemFor));
  byId("play-review").hidden = false;
}

/** @param {import("./state.js").PlayState} before */
function followGame(before) {
  const { game, record } = state;
  if (record === before.record && isOver(state) === isOver(before)) return;
  reviewing.cancel();
  byId("play-review").hidden = true;
  offerReplay(undefined);
  if (!game || !isOver(state)) return;
  void reviewing.queue(async (signal) => {
    const review = await ask(record.callTo("/review"), signal);
    draw(game, review);
    offerReplay(review);
  });
}

function saveGif() {
  return reviewing.queue(async (signal) => {
    const { body } = await send(state.record.callTo("/picture?format=gif"), signal);
    save(body, `game-${state.game?.id}.gif`);
  });
}

export function startReview() {
  watch(followGame);
  onClicks({ "review-gif": saveGif });
}
