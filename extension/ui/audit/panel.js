// The audit's card in the popup and the options: pair once, then start and stop.
import { icon } from "../../shared/icons.js";
import { send } from "../../shared/messages.js";
import { button, form, lockable } from "../controls.js";
import { el, setText } from "../dom.js";
import { watch } from "../state.js";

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

function pairingForm() {
  const code = el("input", {
    className: "grow",
    ariaLabel: "Pairing code",
    placeholder: "XXXXX-XXXXX",
    required: true,
    autocomplete: "off",
    spellcheck: false,
  });
  return stackedForm(
    () => send("audit.pair", { code: code.value }),
    el("p", {}, "Pair once with your server: run ", el("code", {}, "feedveil pair"), " and enter the code."),
    el("p", { className: "hint" }, "After make run, the command is .venv/bin/feedveil pair."),
    el("div", { className: "row" }, code, el("button", { className: "primary" }, "Pair")),
  );
}

function startingForm() {
  const name = el("input", {
    ariaLabel: "Audit name",
    placeholder: "Name, such as Home feed, week 1",
    required: true,
    maxLength: 100,
    autocomplete: "off",
  });
  const keepText = el("input", { type: "checkbox" });
  const keepAuthors = el("input", { type: "checkbox" });
  return stackedForm(
    () => send("audit.start", { name: name.value, keepText: keepText.checked, keepAuthors: keepAuthors.checked }),
    el("p", { className: "hint" }, "Records every post in your feeds, on this computer. None is covered meanwhile."),
    name,
    choice(keepText, "Keep the posts' text", "to search and review them"),
    choice(keepAuthors, "Keep authors' names", "in place of pseudonyms"),
    el("button", { className: "primary" }, icon("record"), "Start audit"),
  );
}

/**
 * @param {HTMLInputElement} box
 * @param {string} label
 * @param {string} hint
 */
function choice(box, label, hint) {
  return el("label", { className: "inline" }, box, label, el("span", { className: "hint" }, hint));
}

/**
 * @param {() => Promise<void>} submit
 * @param {...Node} children
 */
function stackedForm(submit, ...children) {
  const element = form(() => submit().then(() => element.reset()), ...children);
  return Object.assign(element, { className: "stack", hidden: true });
}
