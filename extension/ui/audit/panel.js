// The audit's card in the popup and the options: pair once, then start and stop.
import { send } from "../../shared/messages.js";
import { button, lockable } from "../controls.js";
import { el, setText } from "../dom.js";
import { watch } from "../state.js";
import { pairingForm, startingForm } from "./forms.js";

/** @import {AuditStatus} from "../../background/audit/types.js" */
/** @import {OpenPage} from "../popup/status.js" */

const POLL_MS = 1000;

/**
 * @param {HTMLElement} card
 * @param {OpenPage} [page] The one that the popup was opened on.
 */
export function mountAuditPanel(card, page) {
  const inPopup = document.body.classList.contains("popup");
  let isOpen = !inPopup;
  const line = el("p", { className: "hint", role: "status" });
  const problem = el("p", { className: "notice warning" });
  const dashboard = button("Dashboard", () => send("audit.openDashboard"), { className: "quiet" });
  const stop = button("Stop", () => send("audit.stop"), { className: "danger" });
  const unfold = button("New audit", () => (isOpen = true));
  const pairing = pairingForm();
  const starting = startingForm();
  const title = el("h2", {}, "Audit");
  const heading = el("div", { className: "grow" }, title, line);
  const leftOut = page ? [leftOutNotice(page)] : [];
  const row = el("div", { className: "row" }, heading, dashboard, stop, unfold);
  card.append(lockable(row, problem, ...leftOut, pairing, starting));

  const shownForm = () => [pairing, starting].find(({ hidden }) => !hidden);

  async function draw() {
    const status = await send("audit.status");
    const needsPairing = !status.paired && (isOpen || Boolean(status.audit) || status.waiting > 0);
    const before = shownForm();
    if (status.audit) isOpen = !inPopup;
    card.classList.toggle("unfolded", isOpen);
    setText(title, status.audit ? `Audit: ${status.audit.name}` : "Audit");
    setText(line, describe(status));
    setText(problem, status.problem ?? "");
    dashboard.hidden = !status.paired;
    stop.hidden = !status.audit;
    pairing.hidden = !needsPairing;
    starting.hidden = !status.paired || !isOpen || Boolean(status.audit);
    unfold.hidden = !stop.hidden || !pairing.hidden || !starting.hidden;
    if (inPopup && shownForm() !== before) shownForm()?.querySelector("input")?.focus();
  }
  poll(draw);
}

/** @param {AuditStatus} status */
function describe({ audit, recorded, waiting }) {
  const unsent = `${posts(waiting)} waiting for the server`;
  if (audit) return `${posts(recorded)} recorded${waiting ? `, and ${unsent}` : ""}`;
  return waiting ? unsent : "For research";
}

/** @param {number} count */
function posts(count) {
  return `${count.toLocaleString()} ${count === 1 ? "post" : "posts"}`;
}

/** @param {OpenPage} page */
function leftOutNotice({ site, tabId }) {
  const notice = el(
    "div",
    { className: "notice stack", hidden: true },
    el("p", {}, "This site is not being recorded. Feedveil cannot tell its private messages from its other text."),
    button(`Record all text on ${site}`, () => send("audit.addSite", { site })),
  );
  poll(async () => {
    const tab = await send("tab.status", { tabId });
    notice.hidden = tab.site !== site || tab.audit !== "left out";
  });
  return notice;
}

/** @param {() => Promise<void>} draw */
function poll(draw) {
  watch(draw);
  setInterval(() => document.hidden || draw().catch(console.error), POLL_MS);
}
