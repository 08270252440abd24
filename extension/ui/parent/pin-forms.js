// The forms that take a PIN or a code. They exist only in the extension's own pages.
import { FeedveilError, messageOf } from "../../shared/errors.js";
import { send } from "../../shared/messages.js";
import { el } from "../dom.js";

/**
 * @param {string} label
 * @param {Record<string, unknown>} [props]
 */
function secretField(label, props = { type: "password", inputMode: "numeric" }) {
  // "one-time-code" keeps the browser from offering to save the PIN, and from filling it in for the child.
  const input = el("input", { required: true, autocomplete: "one-time-code", spellcheck: false, ...props });
  return { input, element: el("label", { className: "field" }, label, input) };
}

export function newPinFields() {
  const [first, again] = [secretField("New PIN"), secretField("New PIN again")];
  return {
    element: el(
      "div",
      { className: "stack" },
      el("div", { className: "fields" }, first.element, again.element),
      el("p", { className: "hint" }, "4 to 12 digits. Six or more is best, and not a birthday or your phone’s code."),
    ),
    value() {
      if (first.input.value !== again.input.value) throw new FeedveilError("invalid", "The two PINs differ.");
      return first.input.value;
    },
  };
}

/**
 * Shows a refusal beside the fields, and leaves no PIN in them afterwards.
 * @param {HTMLButtonElement} submit
 * @param {() => Promise<unknown>} work
 * @param {...Node} children
 */
export function secretForm(submit, work, ...children) {
  const problem = el("p", { className: "notice error", role: "alert" });
  const form = el("form", { className: "stack" }, ...children, problem, el("div", {}, submit));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    /** @type {NodeListOf<HTMLInputElement>} */
    const pins = form.querySelectorAll("input[type=password]");
    submit.disabled = true;
    problem.textContent = "";
    try {
      await work();
      form.reset();
    } catch (error) {
      problem.textContent = messageOf(error);
      for (const pin of pins) pin.value = "";
      pins[0]?.focus();
    }
    submit.disabled = false;
  });
  return form;
}

/** @param {string} label */
export function primaryButton(label) {
  return el("button", { className: "primary" }, label);
}

export function unlockForm() {
  const pin = secretField("PIN");
  return secretForm(primaryButton("Unlock"), () => send("parent.unlock", { pin: pin.input.value }), pin.element);
}

/** @param {(recoveryCode: string) => void} showCode */
export function changePinForm(showCode) {
  const [pin, newPin] = [secretField("Current PIN"), newPinFields()];
  const change = async () =>
    showCode((await send("parent.changePin", { pin: pin.input.value, newPin: newPin.value() })).recoveryCode);
  return secretForm(primaryButton("Change the PIN"), change, pin.element, newPin.element);
}

/** @param {(recoveryCode: string) => void} showCode */
export function recoverForm(showCode) {
  const [code, newPin] = [secretField("Recovery or set-up code", { className: "code" }), newPinFields()];
  const recover = async () =>
    showCode((await send("parent.recover", { code: code.input.value, newPin: newPin.value() })).recoveryCode);
  return secretForm(primaryButton("Set the new PIN"), recover, code.element, newPin.element);
}

export function turnOffForm() {
  const pin = secretField("Your PIN");
  return secretForm(
    el("button", { className: "danger" }, "Turn off parent mode"),
    () => send("parent.turnOff", { pin: pin.input.value }),
    el("p", { className: "hint" }, "This removes the PIN and deletes the weekly counts. The filter settings stay."),
    pin.element,
  );
}
