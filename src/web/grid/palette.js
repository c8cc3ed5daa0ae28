// The colours of the canvases, which a style sheet cannot reach.

export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

const LIGHT = {
  ground: "#f1efe7",
  lines: "#dcd8cb",
  live: "#1f6f5c",
  covered: "#b4bfcb",
  ink: "#1d2321",
  danger: "#d2452b",
  safe: "#0b8a3e",
  clue: "#d99a00",
  cursor: "#7a3fd1",
  numbers: ["", "#1d5fc2", "#20742f", "#c22d22", "#33268f", "#80301c", "#0e7480", "#1d2321", "#5c6561"],
};

/** @type {typeof LIGHT} */
const DARK = {
  ground: "#121614",
  lines: "#29312d",
  live: "#62cfb0",
  covered: "#46525f",
  ink: "#e8ece9",
  danger: "#ff7a61",
  safe: "#55e68c",
  clue: "#f2c14b",
  cursor: "#c4a1ff",
  numbers: ["", "#7db2ff", "#74d484", "#ff8f85", "#b5a8ff", "#e8a67c", "#62d3de", "#e8ece9", "#a2aea8"],
};

export function palette() {
  return darkScheme.matches ? DARK : LIGHT;
}
