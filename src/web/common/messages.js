// Messages float at the foot of the window. So they are always in view, and never move a control.

import { byId, element } from "./dom.js";

/**
 * The element for one source of messages. A dialog covers the page, and so has such an element of its own.
 * @param {string} id
 * @param {"alert" | "status"} role
 */
export function messageBox(id, role) {
  return document.getElementById(id) ?? byId("messages").appendChild(element("p", { id, role }));
}

/**
 * @param {HTMLElement} box
 * @param {(Node | string)[]} parts
 */
export function say(box, ...parts) {
  box.replaceChildren(element("span", {}, ...parts));
  if (box.parentElement !== byId("messages")) return;
  const onclick = () => box.replaceChildren();
  box.append(element("button", { type: "button", className: "dismiss", ariaLabel: "Dismiss", onclick }));
}

export function clearMessages() {
  for (const box of byId("messages").children) box.replaceChildren();
}
