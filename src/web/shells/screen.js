// The shell game. The cups move as the API's trace says.

import { ask } from "../common/api.js";
import { showCurl } from "../common/curl.js";
import { byId, element, typed } from "../common/dom.js";
import { clearFieldErrors, numberOrText, withFieldErrorsIn } from "../common/forms.js";
import { Queue, pause } from "../common/queue.js";
import { readSwaps } from "./swaps.js";

const SHUFFLE_SWAPS = 6;

const [table, status, form] = [byId("shells-table"), byId("shells-status"), typed("shells-form", HTMLFormElement)];
const [cups, start] = [typed("cups", HTMLSelectElement), typed("start", HTMLInputElement)];
const swaps = typed("swaps", HTMLInputElement);
const asking = new Queue("shells-error");

/**
 * @param {HTMLElement} item
 * @param {number} position
 */
function placed(item, position) {
  item.style.setProperty("--at", String(position));
  return item;
}

function layTable() {
  const positions = [...Array(Number(cups.value)).keys()];
  const laid = positions.map((at) =>
    placed(element("div", { className: at === Number(start.value) ? "cup ball" : "cup" }), at),
  );
  table.replaceChildren(
    ...laid,
    ...positions.map((at) => placed(element("div", { className: "place" }, String(at)), at)),
  );
  table.style.setProperty("--cups", cups.value);
  table.classList.add("lifted");
  status.textContent = "Follow the cup with the ball.";
  return laid;
}

/**
 * @param {{ position: number, trace: { cup_positions: number[] }[] }} data
 * @param {AbortSignal} signal
 */
async function animate({ position, trace }, signal) {
  const laid = layTable();
  const pace = Math.min(450, 8000 / trace.length);
  table.style.setProperty("--pace", `${pace * 0.9}ms`);
  await pause(300, signal);
  table.classList.remove("lifted");
  for (const [swap, { cup_positions }] of trace.entries()) {
    cup_positions.forEach((at, cup) => placed(laid[cup], at));
    if (swap > 0) status.textContent = `Swap ${swap} of ${trace.length - 1}`;
    await pause(pace, signal);
  }
  table.classList.add("lifted");
  status.textContent = `The ball is at position ${position}.`;
}

/** The call for the game that the form shows. It throws if the swaps cannot be read. */
function findingCall() {
  const json = { start: numberOrText(start.value), swaps: readSwaps(swaps.value), cups: Number(cups.value) };
  return { path: "/shells/find", json: { ...json, trace: true } };
}

function showCall() {
  try {
    showCurl("shells-curl", findingCall());
  } catch {
    showCurl("shells-curl", undefined);
  }
}

/** @param {AbortSignal} signal */
function find(signal) {
  layTable();
  showCall();
  return withFieldErrorsIn(form, async () => animate(await ask(findingCall(), signal), signal));
}

/** @param {AbortSignal} signal */
async function shuffle(signal) {
  layTable();
  /** @type {{ swaps: number[][] }} */
  const game = await ask({ path: "/shells/random", json: { cups: Number(cups.value), swaps: SHUFFLE_SWAPS } }, signal);
  swaps.value = game.swaps.map((swap) => swap.join(" ")).join(", ");
  await find(signal);
}

export function startShells() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    void asking.run(find);
  });
  // A response is only ever shown beside the game that it is for.
  form.addEventListener("input", () => {
    asking.cancel();
    clearFieldErrors(form);
    layTable();
    showCall();
  });
  byId("shells-shuffle").addEventListener("click", () => asking.run(shuffle));
  layTable();
  showCall();
}
