// The forms that pair with the server and start an audit.
import { icon } from "../../shared/icons.js";
import { send } from "../../shared/messages.js";
import { form } from "../controls.js";
import { el } from "../dom.js";

export function pairingForm() {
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
    el("p", { className: "hint" }, "In a clone, that is ", el("code", {}, ".venv/bin/feedveil pair"), "."),
    el("div", { className: "row" }, code, el("button", { className: "primary" }, "Pair")),
  );
}

export function startingForm() {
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
