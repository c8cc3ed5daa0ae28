// Shows a call as a curl command that is safe to paste into a POSIX shell.

import { ROOT, hasKeys } from "./api.js";
import { byId, copyText, element, save } from "./dom.js";
import { storedKey } from "./key.js";

/** A shell refuses an argument much longer than this. */
const LONGEST_BODY = 100_000;
const BODY_FILE = "request.json";

/** @param {string} text */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * JSON with nothing in it that a terminal would act on or hide.
 * @param {object} json
 */
function visibleJson(json) {
  const escape = (/** @type {string} */ unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(json).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (symbol) =>
    symbol.split("").map(escape).join(""),
  );
}

/**
 * The command, what must be done before it runs, and any body that is too long to be in it.
 * @param {import("./api.js").Call} call
 * @param {string} [saveAs]
 */
function describe({ path, method, json, file, token }, saveAs) {
  const words = ["curl", ...(method ? ["-X", method] : []), quoted(ROOT + path)];
  const notes = [];
  const body = json ? visibleJson(json) : "";
  const isLong = body.length > LONGEST_BODY;
  if (token && hasKeys()) {
    words.push("-H", quoted(`Authorization: Bearer ${token}`));
  } else if (storedKey() !== null) {
    words.push('-H "Authorization: Bearer $PARLOR_KEY"');
    notes.push("First set PARLOR_KEY to your key: export PARLOR_KEY=…");
  }
  if (file) {
    const name = file.name.replace(/\p{C}/gu, "?");
    words.push("-H 'Content-Type: application/octet-stream'", "--data-binary", quoted(`@./${name}`));
    notes.push(`Run it in the folder that holds ${name}.`);
  }
  if (json) words.push("-H 'Content-Type: application/json'", "-d", isLong ? `@${BODY_FILE}` : quoted(body));
  if (isLong) notes.push(`The request is too long for a command line: save ${BODY_FILE}, and run this beside it.`);
  if (saveAs) words.push("-o", quoted(saveAs));
  return { command: words.join(" "), notes, longBody: isLong ? body : "" };
}

/** One box. It is built once and then refilled, so that its buttons can be pressed while Life plays. */
class CurlBox {
  #command = element("pre", { tabIndex: 0 });
  #notes = element("p", { className: "hint" });
  #saveBody = element("button", { type: "button" }, `Save ${BODY_FILE}`);

  /** @param {HTMLElement} box */
  constructor(box) {
    const docs = element("a", { href: "./docs" }, "See the docs");
    const label = element("span", { className: "hint" }, "The same with curl. ", docs);
    const copy = element("button", { type: "button", onclick: () => copyText(this.#command) }, "Copy");
    box.className = "curl";
    box.append(element("div", { className: "buttons" }, label, this.#saveBody, copy), this.#command, this.#notes);
  }

  /** @param {ReturnType<typeof describe>} description */
  fill({ command, notes, longBody }) {
    this.#command.textContent = command;
    this.#notes.textContent = notes.join(" ");
    this.#saveBody.hidden = longBody === "";
    this.#saveBody.onclick = () => save(new Blob([longBody]), BODY_FILE);
  }
}

/** @type {Record<string, CurlBox>} */
const boxes = {};

/**
 * @param {string} id of the element to show it in
 * @param {import("./api.js").Call | undefined} call
 * @param {string} [saveAs] the file to which the response goes
 */
export function showCurl(id, call, saveAs) {
  boxes[id] ??= new CurlBox(byId(id));
  byId(id).hidden = !call;
  if (call) boxes[id].fill(describe(call, saveAs));
}
