import { icon } from "../shared/icons.js";
import { mountAuditPanel } from "./audit/panel.js";
import { lockable, settingsProblem } from "./controls.js";
import { byId, el } from "./dom.js";
import { backupSection } from "./options/backup.js";
import { correctionsSection } from "./options/corrections.js";
import { filterSection } from "./options/filter.js";
import { kindsSection } from "./options/kinds.js";
import { mutedWordsSection } from "./options/muted-words.js";
import { serverSection } from "./options/server.js";
import { sitesSection } from "./options/sites.js";
import { trustedAuthorsSection } from "./options/trusted-authors.js";
import { mountParentPanel } from "./parent/panel.js";
import { start, watch } from "./state.js";

/** @import {IconName} from "../shared/icons.js" */

const lockNotice = el(
  "p",
  { className: "notice warning" },
  "These settings are locked. A parent can unlock them under ",
  el("a", { href: "#parent" }, "Parent mode"),
  ".",
);
watch(({ locked }) => (lockNotice.hidden = !locked));
byId("sections").append(settingsProblem(), lockNotice);

/**
 * @param {string} id
 * @param {string} title
 * @param {IconName} iconName
 */
function addCard(id, title, iconName) {
  byId("contents").append(el("a", { href: `#${id}` }, icon(iconName), title));
  return byId("sections").appendChild(el("section", { id, className: "card" }));
}

/** @type {[id: string, title: string, icon: IconName, build: () => Node[]][]} */
const SECTIONS = [
  ["filter", "Filter", "shield", filterSection],
  ["kinds", "Kinds and groups", "tag", kindsSection],
  ["sites", "Sites", "globe", sitesSection],
  ["muted", "Muted words", "eyeOff", mutedWordsSection],
  ["trusted", "Trusted authors", "person", trustedAuthorsSection],
  ["corrections", "Corrections", "edit", correctionsSection],
  ["server", "Server", "server", serverSection],
  ["backup", "Backup", "download", backupSection],
];

for (const [id, title, iconName, build] of SECTIONS) {
  addCard(id, title, iconName).append(el("h2", {}, title), lockable(...build()));
}
mountParentPanel(addCard("parent", "Parent mode", "lock"));
mountAuditPanel(addCard("audit", "Audit", "chart"));
void start();
