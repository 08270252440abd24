// Answers to the extension's own pages.
import * as is from "../shared/schema.js";
import { applyPatch, MAX_FILE_BYTES } from "../shared/settings.js";
import { isAuditRunning } from "./audit/state.js";
import { clearCorrections, listCorrections, setCorrection } from "./corrections.js";
import { judge } from "./judge.js";
import { parentStatus } from "./parent/lock.js";
import { checkServer, MAX_TEXT_LENGTH } from "./server.js";
import { exportSettings, importSettings, loadSettings, resetSettings, updateSettings } from "./settings-store.js";
import { tabStatus } from "./tab-state.js";

/** @import {UiMessages} from "../shared/messages.js" */
/** @import {Handlers} from "./router.js" */

const MAX_PREVIEW_POSTS = 50;

/** @type {Handlers<UiMessages>} */
export const uiHandlers = {
  async "settings.get"() {
    const [{ inForce, problem }, { locked }, auditing] = await Promise.all([
      loadSettings(),
      parentStatus(),
      isAuditRunning(),
    ]);
    return { settings: inForce, problem, locked, auditing };
  },
  "settings.update": ({ patch }) => updateSettings(patch),
  "settings.reset": resetSettings,
  "settings.export": exportSettings,
  "settings.import": ({ file }) => importSettings(is.text(MAX_FILE_BYTES)(file, "The settings file")),
  "corrections.list": listCorrections,
  "corrections.set": (correction) => setCorrection(correction),
  "corrections.clear": clearCorrections,
  "server.check": checkServer,
  "tab.status": ({ tabId }) => tabStatus(is.wholeNumber(tabId, "tabId")),
  async "settings.preview"({ texts, patch = {} }) {
    const posts = is
      .list(is.text(MAX_TEXT_LENGTH), MAX_PREVIEW_POSTS)(texts, "texts")
      .map((text) => ({ text }));
    return judge(posts, { site: "", explain: true, adjust: (now) => applyPatch(now, patch) });
  },
};
