// Chooses the view from the address: #/boards/7 is one board, #/boards the index, all else home.

import { startBoardForm } from "./board-form.js";
import { showIndex, showRecent } from "./board-lists.js";
import { showBoard, startBoardView } from "./board-view.js";
import { byId } from "./dom.js";
import { pauseLife, startLife } from "./life.js";
import { startShells } from "./shells.js";

/** @returns {HTMLElement} the view now shown */
function route() {
  const [path = "", query] = location.hash.slice(1).split("?");
  const id = /^\/boards\/(\d+)$/.exec(path)?.[1];
  const shown = id ? "board-view" : path === "/boards" ? "index-view" : "home-view";
  for (const view of ["home-view", "board-view", "index-view"]) byId(view).hidden = view !== shown;
  document.title = "Parlor";
  if (shown !== "home-view") pauseLife();
  if (id) void showBoard(id);
  else if (shown === "index-view") void showIndex(new URLSearchParams(query).get("cursor"));
  else void showRecent();
  return byId(shown);
}

addEventListener("hashchange", () => {
  const view = route();
  const section = document.getElementById(location.hash.slice(1));
  if (!section) view.querySelector("h1")?.focus({ preventScroll: true });
  (section ?? document.body).scrollIntoView();
});

startBoardForm();
startBoardView();
startLife();
startShells();
route();
