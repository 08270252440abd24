import { icon } from "../../shared/icons.js";
import { button } from "../controls.js";
import { byId, el } from "../dom.js";
import { start } from "../state.js";
import { manageView } from "./manage.js";
import { setUpView } from "./set-up.js";
import { watchParent } from "./status.js";

const setUp = setUpView(showCode);
const manage = manageView(showCode);
const views = byId("view");
views.append(setUp, manage);

watchParent(async ({ active }) => {
  setUp.hidden = active;
  manage.hidden = byId("summary-link").hidden = !active;
  byId("removal").hidden = (await chrome.management.getSelf()).installType === "admin";
});
await start();

if (location.hash === "#recover") {
  byId("recover").toggleAttribute("open", true);
  byId("recover").querySelector("input")?.focus();
}

/**
 * The code is in the page only until the parent moves on, and nowhere else.
 * @param {string} code
 */
function showCode(code) {
  const heading = el("h2", { tabIndex: -1 }, icon("check"), " Parent mode is on. Write down this recovery code.");
  const card = el(
    "section",
    { className: "card" },
    heading,
    el("p", { className: "recovery-code" }, code),
    el("p", {}, "If you forget the PIN, this code sets a new one. It works once, and it will not be shown again."),
    el("p", { className: "hint" }, "Keep it on paper or on your own phone, not on this computer."),
    el("div", {}, button("I have written it down", done, { className: "primary" })),
  );
  function done() {
    card.remove();
    views.hidden = false;
  }
  views.hidden = true;
  views.before(card);
  heading.focus();
  scrollTo(0, 0);
}
