// The phone's one dialog, for menus, forms and things to read.

/** @import { Content } from "./dom.js" */

import { button, byId, fill } from "./dom.js";

const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));

/** @param {Content[]} content */
export function openDialog(...content) {
  dialog.close(); // Opening it afresh puts the focus on its first control.
  fill(dialog, content, button("Close", closeDialog, "wide"));
  dialog.showModal();
  dialog.scrollTop = 0;
}

export const closeDialog = () => dialog.close();
