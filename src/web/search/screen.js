// The soup search: its form, its progress, and stopping it. It goes on while another screen is looked at.

import { randomKey } from "../common/api.js";
import { showCurl } from "../common/curl.js";
import { byId, onClicks, typed } from "../common/dom.js";
import { Draft } from "../common/draft.js";
import { wholeNumber, withFieldErrorsIn } from "../common/forms.js";
import { Queue } from "../common/queue.js";
import { counted } from "../common/wording.js";
import { NOTHING } from "./findings.js";
import { drawResults } from "./results.js";
import { carryOn } from "./search.js";

/** @typedef {import("./search.js").Search} Search */

const searching = new Queue("search-error", {
  sentences: { work_limit_exceeded: "Even one soup of this rule is more work than this server does at once." },
});
const form = typed("search-form", HTMLFormElement);
/** @type {Draft<Search | undefined>} */
const draft = new Draft("search", () => search);

/** @type {Search | undefined} */
let search = draft.read();
/**
 * The signal of the work that is under way, or that last was.
 * @type {AbortSignal | undefined}
 */
let running;

function drawProgress() {
  byId("search-progress").hidden = !search;
  if (!search) return;
  const { request, findings } = search;
  const isRunning = running?.aborted === false;
  const isDone = search.unsearched.length === 0;
  Object.assign(typed("search-bar", HTMLProgressElement), { max: request.soups, value: findings.soups });
  const soups = `${isDone ? "" : `${findings.soups.toLocaleString()} of `}${counted(request.soups, "soup")}`;
  const stage = isDone ? "Searched" : isRunning ? "Searching:" : "Stopped after";
  byId("search-status").textContent = `${stage} ${soups}, with ${counted(findings.objects.length, "kind")} of object.`;
  byId("search-about").textContent = `Rule ${request.rule}, symmetry ${request.symmetry}, seed ${request.seed}`;
  byId("search-stop").hidden = isDone || !isRunning;
  byId("search-continue").hidden = isDone || isRunning;
  showCurl("search-curl", isDone ? { path: "/life/search", json: request } : undefined);
}

function draw() {
  drawProgress();
  if (search) drawResults(search);
}

/** @param {Search} next */
function run(next) {
  const earlier = search;
  function onProgress() {
    draft.markChanged();
    // A link that is being pressed, or that the keyboard is on, must stay where it is.
    if (byId("search-results").matches(":active, :has(a:focus-visible)")) drawProgress();
    else draw();
  }
  return searching.run(async (signal) => {
    [search, running] = [next, signal];
    signal.addEventListener("abort", draw);
    draw();
    try {
      await withFieldErrorsIn(form, () => carryOn(next, onProgress, signal));
    } finally {
      // A search that is refused must not cost the findings of the one before.
      if (!signal.aborted && next.findings.soups === 0) search = earlier;
      draft.markChanged();
    }
    // If the form shows an error, the other lanes are still at work.
    searching.cancel();
  });
}

function begin() {
  const data = new FormData(form);
  const [rule, symmetry, seed] = ["rule", "symmetry", "seed"].map((name) => String(data.get(name)).trim());
  try {
    const soups = wholeNumber(String(data.get("soups")), "The number of soups", 1, Number.MAX_SAFE_INTEGER);
    const request = { seed: seed || `${randomKey().split("-")[0]}_`, rule, symmetry, soups };
    void run({ request, unsearched: [{ first: 0, soups }], findings: NOTHING });
  } catch (error) {
    searching.report(error);
  }
}

export function showSearch() {
  document.title = "Soup search - Parlor";
  draw();
}

export function startSearch() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    begin();
  });
  onClicks({ "search-stop": () => searching.cancel(), "search-continue": () => search && run(search) });
}
