// The new-board form.

import { send } from "./api.js";
import { rememberCreation } from "./board-view.js";
import { showCurl } from "./curl.js";
import { onChoice, typed } from "./dom.js";
import { numberOrText, onSubmit } from "./forms.js";

const SIZES = ["width", "height", "mines"];

export function startBoardForm() {
  onChoice("presets", (preset) => {
    preset.split(" ").forEach((number, index) => (typed(SIZES[index], HTMLInputElement).value = number));
  });
  onSubmit(typed("board-form", HTMLFormElement), "board-form-error", async (data) => {
    const json = {
      name: data.get("name"),
      email: data.get("email"),
      ...Object.fromEntries(SIZES.map((name) => [name, numberOrText(data.get(name))])),
      seed: data.get("seed") || undefined,
      no_guess: data.has("no_guess") || undefined,
    };
    const call = { path: "/boards", json };
    const response = await send(call).finally(() => showCurl("board-form-curl", call));
    const path = String(response.headers.get("Location"));
    rememberCreation(path, call);
    location.hash = path;
    await response.body?.cancel();
  });
}
