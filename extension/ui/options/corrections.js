import { send } from "../../shared/messages.js";
import { siteName } from "../../shared/sites.js";
import { button, select } from "../controls.js";
import { download, el } from "../dom.js";
import { whenText } from "../labels.js";
import { watch } from "../state.js";
import { labelledCsv } from "./labelled-csv.js";
import { entryList, removeButton } from "./list.js";

/** @import {Correction} from "../../shared/messages.js" */

const LABEL_NAMES = { neither: "Not offensive", offensive: "Hidden: offensive", hate: "Hidden: hate" };

/** @param {Correction} correction */
function correctionRow({ text, label, site, time }) {
  const name = `“${text.slice(0, 60)}”`;
  const post = () => el("p", { className: "post", dir: "auto" }, text);
  // The user asked not to see this one.
  const folded = () =>
    el("details", {}, el("summary", { ariaLabel: `Show the post ${name}` }, "Show the post"), post());
  const origin = [site && siteName(site), whenText(time)].filter(Boolean).join(" · ");
  return [
    el("div", { className: "grow" }, label === "neither" ? post() : folded(), el("p", { className: "hint" }, origin)),
    select(`Label of ${name}`, LABEL_NAMES, {
      value: label,
      write: (label) => send("corrections.set", { text, label }),
    }),
    removeButton(name, () => send("corrections.set", { text, label: null })),
  ];
}

async function exportAll() {
  download("feedveil-corrections.csv", labelledCsv(await send("corrections.list")), "text/csv");
}

async function clearAll() {
  if (confirm("Forget all your corrections? This cannot be undone.")) await send("corrections.clear");
}

export function correctionsSection() {
  const list = entryList({ name: "corrections", textOf: ({ text }) => text, draw: correctionRow });
  const actions = el(
    "div",
    { className: "inline" },
    button("Export as CSV", exportAll, { icon: "download" }),
    button("Forget all", clearAll, { className: "danger" }),
  );
  watch(async ({ locked }) => {
    const corrections = locked ? [] : await send("corrections.list");
    list.show(corrections, locked);
    actions.hidden = corrections.length === 0;
  });
  const hint =
    "Posts that you marked “Not offensive” or “Should be hidden”. They stay on this computer. Export them for ";
  return [el("p", { className: "hint" }, hint, el("code", {}, "feedveil train"), "."), list.element, actions];
}
