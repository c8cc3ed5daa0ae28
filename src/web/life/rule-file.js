// Golly's rule files, which give a rule a name and a table.

const HEADING = /^\s*@RULE[ \t]+(\S+)/;
/** Enough for the heading, after any comments. */
const START_BYTES = 4096;

/** @param {string} text */
function withoutComments(text) {
  return text.replace(/^\s*#.*$/gm, "");
}

/**
 * The name of the rule, if the text is a rule file with no pattern before it.
 * @param {string} text
 */
export function ruleNameIn(text) {
  return HEADING.exec(withoutComments(text.slice(0, START_BYTES)))?.[1];
}

/**
 * The text of what was opened or pasted, if it is a rule file.
 * @param {string | File} source
 */
export async function ruleFileIn(source) {
  const blob = new Blob([source]);
  return ruleNameIn(await blob.slice(0, START_BYTES).text()) ? blob.text() : undefined;
}

/**
 * The first of these files that defines the rule.
 * @param {string} rule
 * @param {(string | undefined)[]} tables
 */
export function tableFor(rule, tables) {
  const [name] = rule.trim().split(":");
  return tables.find((table) => table && ruleNameIn(table) === name);
}

/** @param {File} file */
async function unzipped(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const isGzipped = first === 0x1f && second === 0x8b;
  return isGzipped ? new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).blob() : file;
}

/**
 * A pattern with its rule file after it, which is how the API takes both in one body.
 * @param {string | File} source
 * @param {string | undefined} table
 */
export async function withTable(source, table) {
  if (!table) return source;
  const pattern = typeof source === "string" ? source : await (await unzipped(source)).text();
  return `${pattern.trimEnd()}\n${table}`;
}
