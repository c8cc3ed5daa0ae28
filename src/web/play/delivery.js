// Keeps the game on show in step with the server, through a link that fails and with other tabs.

import { isProblem, passesByItself, randomKey, send } from "../common/api.js";
import { messageBox, say } from "../common/messages.js";
import { Queue, pause } from "../common/queue.js";
import { messageFor } from "../common/wording.js";
import { synchronize } from "./outbox.js";
import { state, update, watch } from "./state.js";

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 4000;
/** The server states its time in whole seconds, so a smaller difference may be none. */
const LEAST_CLOCK_ERROR_MS = 2500;
const GONE = "This game is gone: it or its board has been deleted.";

const delivering = new Queue("play-error", {
  sentences: { not_found: GONE, no_guess_unreachable: "No such board was found from that cell. Try another." },
  subjects: { player: "Your name" },
});
const outage = messageBox("play-outage", "alert");

/** @param {import("./outbox.js").News} news */
function receive({ game, call, serverTime }) {
  const difference = serverTime - Date.now();
  update({ game, call, clockError: Math.abs(difference) >= LEAST_CLOCK_ERROR_MS ? difference : 0 });
}

/**
 * Tries until the server has all the moves, or refuses them.
 * @param {boolean} mayBeStale
 * @param {AbortSignal} signal
 */
async function keepTrying(mayBeStale, signal) {
  for (let wait = FIRST_RETRY_MS; ; wait = Math.min(2 * wait, LONGEST_RETRY_MS)) {
    try {
      return await synchronize(state.record, mayBeStale ? undefined : state.game, receive, signal);
    } catch (error) {
      if (!passesByItself(error)) throw error;
      if (wait === FIRST_RETRY_MS)
        say(outage, messageFor(error, {}), " Your moves are kept, and will go by themselves.");
    }
    await pause(wait, signal);
  }
}

/**
 * @param {boolean} [mayBeStale] whether the game may have changed in a way that no tab has seen
 * @returns {Promise<boolean>} whether the server now has every move
 */
export function deliver(mayBeStale = false) {
  return delivering.queue(async (signal) => {
    const isStarting = state.record.contents.order !== undefined;
    try {
      await keepTrying(mayBeStale, signal);
    } catch (error) {
      if (!signal.aborted) update();
      if (isStarting && isProblem(error, "not_found")) {
        throw new Error("This board has been deleted, or its link withdrawn.", { cause: error });
      }
      throw error;
    } finally {
      if (!signal.aborted) outage.replaceChildren();
    }
    // Another tab may have found the game gone, and forgotten it.
    if (state.game && !state.record.isStarted) throw new Error(GONE);
  });
}

/** @param {import("../common/api.js").Call} call which starts the game, once however often it is sent */
export function order(call) {
  const board = state.board && { id: state.board.id, name: state.board.name };
  state.record.change({ board, order: { ...call, headers: { "Idempotency-Key": randomKey() } } });
}

/** @returns {Promise<boolean>} whether the game is now over */
export async function resign() {
  if (!(await deliver())) return false;
  const isResigned = await delivering.queue(async (signal) => {
    // A waiting move may have won it.
    if (state.record.isInPlay) await send({ ...state.record.callTo("/resign"), method: "POST" }, signal);
  }, resign);
  return isResigned && deliver(true);
}

export function startDelivery() {
  // Moves that are waiting stay in the record, and are sent when the game is next shown.
  watch((before) => {
    if (state.record === before.record) return;
    delivering.cancel();
    outage.replaceChildren();
  });
  // Moves may be waiting from a tab that has been closed.
  addEventListener("focus", () => state.record.waiting.size > 0 && deliver());
  addEventListener("storage", (event) => {
    if (state.record.isChangedBy(event)) void deliver();
    if (state.place !== "away") update();
  });
}
