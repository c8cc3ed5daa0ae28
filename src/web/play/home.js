// The game on the home page, which has mines of its own: its size, its grade, its player, and the next one.

import { ask } from "../common/api.js";
import { byId, onClicks, typed } from "../common/dom.js";
import { GameRecord } from "../common/game-record.js";
import { messageBox, say } from "../common/messages.js";
import { askUser } from "../common/question.js";
import { Queue } from "../common/queue.js";
import { Saved } from "../common/saved.js";
import { choices, chosenSize, savedChoices, savedName } from "./choices.js";
import { deliver, resign } from "./delivery.js";
import { isGone, replaceState, state, watch } from "./state.js";

const [presetField, gradeField] = ["play-preset", "play-grade"].map((id) => typed(id, HTMLSelectElement));
const nameField = typed("play-name", HTMLInputElement);
const naming = new Queue("play-name-error", { subjects: { player: "Your name" } });
/** @type {Saved<string>} */
export const savedKey = new Saved("home game", "localStorage");

function showChoices() {
  presetField.value = choices().preset;
  gradeField.value = choices().grade;
}

export function showHomeGame() {
  byId("home-game").append(byId("play-card"));
  showChoices();
  nameField.value = savedName.read() ?? "";
  const record = new GameRecord(savedKey.read() ?? "first");
  replaceState({ place: "home", record, size: record.contents.summary ?? chosenSize() });
  return deliver();
}

/** @returns {Promise<boolean>} whether the game on show may make way for another */
async function mayLeaveGame() {
  if (!state.record.isInPlay) return true;
  const text = "If you keep it, it waits in My games, and its clock runs on. If you resign, it counts as lost.";
  const choice = await askUser("This game is not finished", text, ["Keep it for later", "Resign"]);
  return choice === "Resign" ? resign() : choice !== undefined;
}

async function newGame() {
  const next = { preset: presetField.value, grade: gradeField.value };
  if (!(await mayLeaveGame()) || state.place !== "home") return showChoices();
  savedChoices.write(next);
  savedKey.write(new GameRecord().key);
  await showHomeGame();
}

/** A game that has no player yet takes the name too, so a win can still be put on the leaderboard. */
function saveName() {
  const player = nameField.value.trim();
  return naming.run(async (signal) => {
    const { game, record } = state;
    const takesName = player !== "" && game?.player === null && !isGone(state);
    // A token may not rename its game, so this goes with the key.
    if (takesName) await ask({ path: record.callTo().path, method: "PATCH", json: { player } }, signal);
    savedName.write(player);
    const which = game && !takesName && game.player !== player ? "From the next game on, you" : "You";
    say(messageBox("play-name-note", "status"), `${which} play ${player ? `as ${player}` : "with no name"}.`);
    if (takesName) await deliver(true);
  });
}

function draw() {
  for (const id of ["play-choices", "play-new", "name-form"]) byId(id).hidden = state.place !== "home";
  const isBlank = !state.record.isStarted && !state.game;
  const lead = isBlank ? "Click any cell to play: the first is always safe." : "Open every cell that has no mine.";
  byId("home-lead").textContent = lead;
}

export function startHome() {
  watch(draw);
  for (const choice of [presetField, gradeField]) choice.addEventListener("change", newGame);
  onClicks({ "play-new": newGame });
  byId("name-form").addEventListener("submit", (event) => {
    event.preventDefault();
    void saveName();
  });
  addEventListener("storage", (event) => state.place === "home" && savedKey.isChangedBy(event) && showHomeGame());
}
