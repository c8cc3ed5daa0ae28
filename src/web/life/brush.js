// The state that drawing paints, for rules with more than two.

import { byId, chosen, element } from "../common/dom.js";

/** The colours on offer, joined. */
let offered = "";

export function brushState() {
  return Number(chosen("life-brush") ?? 1);
}

/**
 * @param {string} colour
 * @param {number} state
 */
function swatch(colour, state) {
  const name = `State ${state}`;
  const input = element("input", { type: "radio", name: "life-brush", value: String(state), ariaLabel: name });
  input.checked = state === 1;
  const label = element("label", { title: name }, input, String(state));
  label.style.setProperty("--colour", colour);
  return label;
}

/** @param {string[]} colours of all states, or of none if there are two */
export function drawBrush(colours = []) {
  if (colours.join() === offered) return;
  offered = colours.join();
  byId("life-brush").hidden = colours.length === 0;
  byId("life-states").replaceChildren(...colours.map(swatch).slice(1));
}
