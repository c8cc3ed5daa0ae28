// Chooses the view from the address, and keeps each page's place for Back.

import { startBoardForm } from "./boards/form.js";
import { leaveLists, showIndex, showRecent } from "./boards/lists.js";
import { leaveBoard, showBoard, startBoardView } from "./boards/screen.js";
import { showDesign, startDesign } from "./design/screen.js";
import { byId } from "./common/dom.js";
import { pauseLife, showLife, startLife } from "./life/screen.js";
import { leaveMyGames, showMyGames } from "./my-games/screen.js";
import { leavePlay, showBoardGame, showHomeGame, showLinkedGame, startPlay } from "./play/screen.js";
import { upgradeSavedGames } from "./play/upgrade.js";
import { clearMessages } from "./common/messages.js";
import { showSearch, startSearch } from "./search/screen.js";
import { startShells } from "./shells/screen.js";

/** @returns {[id: string, show: () => unknown]} */
function viewAtAddress() {
  const [path = "", query] = location.hash.slice(1).split("?");
  const parameters = new URLSearchParams(query);
  const [, id, plays] = /^\/boards\/(\d+)(\/play)?$/.exec(path) ?? [];
  if (plays) return ["play-view", () => showBoardGame(Number(id), parameters.get("invitation") ?? undefined)];
  if (id) return ["board-view", () => showBoard(id)];
  const [, gameId] = /^\/games\/(\d+)$/.exec(path) ?? [];
  if (gameId) return ["play-view", () => showLinkedGame(Number(gameId), parameters.get("token") ?? undefined)];
  if (path === "/boards") return ["index-view", () => showIndex(parameters.get("cursor"))];
  if (path === "/games") return ["games-view", showMyGames];
  if (path === "/life") return ["life-view", () => showLife(Object.fromEntries(parameters))];
  if (path === "/search") return ["search-view", showSearch];
  if (path === "/design") return ["design-view", showDesign];
  return ["home-view", () => Promise.all([showHomeGame(), showRecent()])];
}

function rememberPlace() {
  history.replaceState({ scrollY }, "");
}

/** @param {number | undefined} place where this entry of the history was left */
function scrollToPlace(place) {
  const section = document.getElementById(location.hash.slice(1));
  if (place === undefined && section) section.scrollIntoView();
  else scrollTo(0, place ?? 0);
}

/** @param {boolean} movesFocus */
async function route(movesFocus) {
  const address = location.hash;
  const place = history.state?.scrollY;
  const [id, show] = viewAtAddress();
  for (const leave of [leaveLists, leaveBoard, leavePlay, leaveMyGames, clearMessages]) leave();
  if (id !== "life-view") pauseLife();
  for (const view of document.querySelectorAll("main > div")) view.toggleAttribute("hidden", view.id !== id);
  document.title = "Parlor";
  const shown = show();
  if (movesFocus && address.startsWith("#/")) byId(id).querySelector("h1")?.focus({ preventScroll: true });
  scrollToPlace(place);
  const reached = scrollY;
  await shown;
  // The place may not have been there until the view was filled. But the user may have gone on meanwhile.
  if (location.hash === address && scrollY === reached) scrollToPlace(place);
}

history.scrollRestoration = "manual";
addEventListener("click", (event) => event.target instanceof Element && event.target.closest("a") && rememberPlace());
addEventListener("scrollend", rememberPlace);
addEventListener("hashchange", () => route(true));

upgradeSavedGames();
startBoardForm();
startBoardView();
startPlay();
startDesign();
startLife();
startSearch();
startShells();
void route(false);
