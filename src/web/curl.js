// Shows a call as a curl command that is safe to paste into a POSIX shell.

import { ROOT, hasKey } from "./api.js";
import { byId, element } from "./dom.js";

/** A shell refuses an argument much longer than this. */
const LONGEST_BODY = 100_000;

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
  return JSON.stringify(json).replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (sign) => sign.split("").map(escape).join(""));
}

/**
 * @param {import("./api.js").Call} call
 * @param {string} [saveAs]
 */
function command({ path, json, file }, saveAs) {
  const words = ["curl", quoted(ROOT + path)];
  if (hasKey()) words.push('-H "Authorization: Bearer $PARLOR_KEY"');
  if (file) words.push("--data-binary", quoted(`@./${file.name.replace(/\p{C}/gu, "?")}`));
  if (json) {
    const body = visibleJson(json);
    words.push(
      "-H 'Content-Type: application/json'",
      "-d",
      body.length > LONGEST_BODY ? "@request.json" : quoted(body),
    );
  }
  if (saveAs) words.push("-o", quoted(saveAs));
  return words.join(" ");
}

/**
 * @param {string} id of the element to show it in
 * @param {import("./api.js").Call} call
 * @param {string} [saveAs] the file to which the answer goes
 */
export function showCurl(id, call, saveAs) {
  const box = byId(id);
  let text = box.querySelector("pre");
  if (!text) {
    const shown = (text = element("pre", { tabIndex: 0 }));
    const copy = element("button", { type: "button" }, "Copy");
    copy.addEventListener("click", () => {
      getSelection()?.selectAllChildren(shown);
      // There is no clipboard over plain HTTP beyond localhost; the selection still helps.
      void navigator.clipboard?.writeText(shown.textContent);
    });
    const label = element(
      "span",
      { className: "hint" },
      "The same with curl. ",
      element("a", { href: "./docs" }, "See the docs"),
    );
    box.className = "curl";
    box.append(element("div", { className: "buttons" }, label, copy), shown);
  }
  text.textContent = command(call, saveAs);
}
