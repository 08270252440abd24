// Parent mode's card in the popup, the settings and the first-run page.
import { icon } from "../../shared/icons.js";
import { send } from "../../shared/messages.js";
import { button } from "../controls.js";
import { el } from "../dom.js";
import { describeLock, openPage, watchParent } from "./status.js";

/** @param {Element} element */
export function mountParentPanel(element) {
  const title = el("h2", { className: "grow" });
  const hint = el("p", { className: "hint" });
  const setUp = button("Set up", () => openPage("parent"), { ariaLabel: "Set up parent mode" });
  const unlock = button("Unlock", () => send("parent.openUnlock"));
  const lock = button("Lock now", () => send("parent.lock"), { className: "primary" });
  const links = el(
    "div",
    { className: "inline" },
    button("Weekly summary", () => openPage("summary"), { icon: "chart", className: "quiet" }),
    button("Parent’s page", () => openPage("parent"), { icon: "shield", className: "quiet" }),
  );
  element.append(el("div", { className: "row" }, title, setUp, unlock, lock), hint, links);

  watchParent((status) => {
    const { active, locked } = status;
    title.replaceChildren(icon(locked ? "lock" : "unlock"), " ", active ? describeLock(status) : "Parent mode");
    hint.textContent = active ? "Keeps weekly counts, never what posts say." : "Cover abuse for a child, behind a PIN.";
    setUp.hidden = active;
    unlock.hidden = !locked;
    lock.hidden = !active || locked;
    links.hidden = !active;
  });
}
