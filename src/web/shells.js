// The shell game. The cups move as the API's trace says.

import { send } from "./api.js";
import { showCurl } from "./curl.js";
import { byId, element, pause, typed } from "./dom.js";
import { numberOrText, onSubmit } from "./forms.js";

const [table, status, form] = [byId("shells-table"), byId("shells-status"), typed("shells-form", HTMLFormElement)];
const [cups, start] = [typed("cups", HTMLSelectElement), typed("start", HTMLInputElement)];

/**
 * @param {HTMLElement} item
 * @param {number} position
 */
function placed(item, position) {
  item.style.setProperty("--at", String(position));
  return item;
}

/** Puts out new cups, which also ends any game in progress. */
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

/** @param {{ position: number, trace: { cup_positions: number[] }[] }} answer */
async function animate({ position, trace }) {
  const laid = layTable();
  const pace = Math.min(450, 8000 / trace.length);
  table.style.setProperty("--pace", `${pace * 0.9}ms`);
  await pause(300);
  for (const [swap, { cup_positions }] of trace.entries()) {
    if (!laid[0].isConnected) return;
    table.classList.remove("lifted");
    cup_positions.forEach((at, cup) => placed(laid[cup], at));
    if (swap > 0) status.textContent = `Swap ${swap} of ${trace.length - 1}`;
    await pause(pace);
  }
  if (!laid[0].isConnected) return;
  table.classList.add("lifted");
  status.textContent = `The ball is at position ${position}.`;
}

/**
 * Pairs up the words, so that `0 1, 1 2`, `0-1 1-2` and `[[0,1],[1,2]]` all work.
 * @param {string} text
 */
function readSwaps(text) {
  const words = text
    .split(/[\s,;()[\]-]+/)
    .filter(Boolean)
    .map(numberOrText);
  return Array.from({ length: Math.ceil(words.length / 2) }, (_, index) => words.slice(2 * index, 2 * index + 2));
}

function shuffle() {
  const count = Number(cups.value);
  const below = (/** @type {number} */ bound) => Math.floor(Math.random() * bound);
  const swaps = Array.from({ length: 6 }, () => below(count)).map(
    (at) => `${at} ${(at + 1 + below(count - 1)) % count}`,
  );
  typed("swaps", HTMLInputElement).value = swaps.join(", ");
  form.requestSubmit();
}

export function startShells() {
  onSubmit(form, "shells-error", async (data) => {
    const swaps = readSwaps(String(data.get("swaps")));
    const call = {
      path: "/shells/find",
      json: { start: numberOrText(start.value), swaps, cups: Number(cups.value), trace: true },
    };
    const response = await send(call).finally(() => showCurl("shells-curl", call));
    void animate(await response.json());
  });
  byId("shells-shuffle").addEventListener("click", shuffle);
  for (const setting of [cups, start]) setting.addEventListener("input", layTable);
  layTable();
}
