import { KINDS, TARGETS } from "../../shared/settings.js";
import { switchRow } from "../controls.js";
import { el } from "../dom.js";
import { save } from "../state.js";

const KIND_NAMES = { swearing: "Swearing", insults: "Insults", threats: "Threats" };
const TARGET_NAMES = {
  ethnicity: "Race or ethnicity",
  religion: "Religion",
  gender: "Gender",
  sexuality: "Sexuality",
  age: "Age",
  disability: "Disability",
  origin: "Nationality or migration",
  other: "Other groups",
};

export function kindsSection() {
  const kinds = KINDS.map((kind) =>
    switchRow(KIND_NAMES[kind], {
      read: (settings) => settings.kinds[kind],
      write: (on) => save({ kinds: { [kind]: on } }),
    }),
  );
  const targets = TARGETS.map((target) =>
    switchRow(TARGET_NAMES[target], {
      read: (settings) => settings.targets[target],
      write: (on) => save({ targets: { [target]: on } }),
    }),
  );
  return [
    el("p", { className: "hint" }, "A post is let through only if everything found in it is switched off."),
    el("h3", {}, "Filter offensive posts that contain"),
    el("div", { className: "columns" }, ...kinds),
    el("h3", {}, "Filter abuse aimed at"),
    el("div", { className: "columns" }, ...targets),
  ];
}
