import { el, setText } from "../dom.js";
import { start } from "../state.js";
import { unlockForm } from "./pin-forms.js";
import { lockHint, watchParent } from "./status.js";

const hint = el("p");
const form = unlockForm();
const link = el("a", { href: "parent.html#recover", target: "_blank" });
document.querySelector("main")?.append(hint, form, el("p", {}, link));

watchParent((status) => {
  if (!status.locked) return window.close();
  setText(hint, lockHint(status));
  setText(link, status.hasPin ? "Forgot the PIN?" : "Open the parent’s page");
  form.hidden = !status.hasPin;
});
await start();
form.querySelector("input")?.focus();
