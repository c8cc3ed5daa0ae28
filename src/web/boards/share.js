// The link that invites people to play a board.

import { ask, hasKeys, send, withQuery } from "../common/api.js";
import { addressOf, byId, copyText, element } from "../common/dom.js";
import { messageBox, say } from "../common/messages.js";
import { Queue } from "../common/queue.js";
import { GONE } from "./boards.js";

const ABOUT = "Anyone who has this link can play the board, with no key. Its page never loads the mines.";

const inviting = new Queue("share-error", GONE);

export class ShareBox {
  #boardId = 0;
  #share = element("button", { type: "button", onclick: () => this.#invite() }, "Share this board");
  #link = element("input", { readOnly: true, ariaLabel: "Link to share" });
  #withdraw = element("button", { type: "button", onclick: () => this.#uninvite() }, "Withdraw the link");
  #shared = element("div", { className: "controls" });

  /** @param {string} id of the element to show it in */
  constructor(id) {
    const copy = element("button", { type: "button", onclick: () => copyText(this.#link) }, "Copy link");
    const linkRow = element("div", { className: "joined" }, this.#link, copy);
    this.#shared.append(linkRow, element("p", { className: "hint" }, ABOUT), this.#withdraw);
    byId(id).append(this.#share, this.#shared);
  }

  /**
   * @param {number} boardId
   * @param {string} [invitation] with which a guest came, who may pass it on but not withdraw it
   */
  show(boardId, invitation) {
    inviting.cancel();
    this.#boardId = boardId;
    this.#showLink(invitation);
    this.#withdraw.hidden = true;
  }

  /** @param {string | undefined} invitation */
  #showLink(invitation) {
    this.#share.hidden = invitation !== undefined;
    this.#shared.hidden = invitation === undefined;
    this.#link.value = addressOf(withQuery(`#/boards/${this.#boardId}/play`, { invitation }));
  }

  #invite() {
    return inviting.run(async (signal) => {
      const { token } = await ask({ path: `/boards/${this.#boardId}/invitation`, method: "POST" }, signal);
      this.#showLink(token);
      // With no keys, anyone can play the board in any case.
      this.#withdraw.hidden = !hasKeys();
      this.#link.focus();
      this.#link.select();
    });
  }

  #uninvite() {
    return inviting.run(async (signal) => {
      await send({ path: `/boards/${this.#boardId}/invitation`, method: "DELETE" }, signal);
      this.#showLink(undefined);
      this.#share.focus();
      say(messageBox("share-note", "status"), "The link no longer works. Games that were started from it go on.");
    });
  }
}
