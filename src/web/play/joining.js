// Starting a game on a stored board, under a name or with none.

import { byId, onClicks, typed } from "../common/dom.js";
import { GameRecord } from "../common/game-record.js";
import { messageBox, say } from "../common/messages.js";
import { savedName } from "./choices.js";
import { deliver, order } from "./delivery.js";
import { isGone, isOver, replaceState, state, update, watch } from "./state.js";

const nameField = typed("join-name", HTMLInputElement);
const reminder = messageBox("join-note", "status");

export function remindOfName() {
  say(reminder, "First give your name and press Start, or play without a name.");
  nameField.focus();
}

/** @param {string | undefined} player */
async function join(player) {
  const { board, invitation, record } = state;
  if (!board || record.isStarted) return;
  reminder.replaceChildren();
  order({ path: `/boards/${board.id}/games`, json: { player }, token: invitation });
  update();
  const hasJoined = await deliver();
  if (hasJoined && player) savedName.write(player);
  if (state.record === record) (hasJoined ? byId("play-canvas") : nameField).focus({ preventScroll: hasJoined });
}

function playAgain() {
  const { place, board, invitation, size } = state;
  replaceState({ place, board, invitation, size, record: new GameRecord() });
  // A name has only one game on a board.
  nameField.value = "";
}

/** @param {import("./state.js").PlayState} before */
function draw(before) {
  const { place, record, game } = state;
  const canJoin = place === "board" && !game && !record.contents.ticket;
  byId("join-form").hidden = !canJoin;
  byId("play-tools").hidden = canJoin;
  byId("play-again").hidden = place !== "board" || !(isOver(state) || isGone(state));
  for (const button of byId("join-form").querySelectorAll("button")) button.ariaDisabled = String(record.isStarted);
  if (record !== before.record) nameField.value = savedName.read() ?? "";
}

export function startJoining() {
  watch(draw);
  byId("join-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const player = nameField.value.trim();
    if (player) void join(player);
    else remindOfName();
  });
  onClicks({ "join-unnamed": () => join(undefined), "play-again": playAgain });
}
