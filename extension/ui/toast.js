// The one message at the foot of a page.
import { messageOf } from "../shared/errors.js";
import { icon } from "../shared/icons.js";
import { el } from "./dom.js";

export const toast = el("div", { className: "toast", role: "alert" });

/**
 * @param {string} message
 * @param {"ok" | "error"} tone
 */
export function notify(message, tone = "ok") {
  const dismiss = el("button", { className: "quiet", ariaLabel: "Dismiss", onclick: clearToast }, icon("close"));
  toast.replaceChildren(el("div", { className: `notice row ${tone}` }, el("p", {}, message), dismiss));
}

export function clearToast() {
  toast.replaceChildren();
}

/** @param {unknown} error */
export function showError(error) {
  notify(messageOf(error), "error");
}
