// The one place where scores become an action. Pure: no browser, no clock, no thresholds of its own.
import { ACTIONS, KINDS, TARGETS } from "./settings.js";

/** @import {Action, Kind, Settings, Target} from "./settings.js" */

/**
 * @typedef {"hate" | "offensive" | "neither"} ScoredLabel
 * @typedef {ScoredLabel | "unchecked"} Label
 * @typedef {Record<ScoredLabel, number>} Scores
 * @typedef {Record<string, {hate: number, offensive: number}>} Thresholds By sensitivity, from the server.
 * @typedef {{name: string, hash: string, thresholds: Thresholds}} ModelInfo
 */

/**
 * @typedef {object} Result What the server says of one text.
 * @property {Label} label
 * @property {Scores} scores
 * @property {string} [reason]
 * @property {Record<string, number>} [toxicity]
 * @property {Record<string, number>} [targets]
 * @property {{start_utf16: number, end_utf16: number}[]} [spans]
 */

/**
 * @typedef {object} Facts What is known of a post besides its scores.
 * @property {ScoredLabel} [correction]
 * @property {boolean} [trusted]
 * @property {boolean} [muted]
 * @property {boolean} [reply]
 */

/**
 * Why a post gets its action. "allowed" is a switch that spares it, "unjudged" a text that the model cannot judge,
 * "unavailable" no answer from the server, and "off" a post that was not read.
 * @typedef {"model" | "allowed" | "reply" | "trusted" | "muted" | "corrected"} JudgedCause
 * @typedef {JudgedCause | "unjudged" | "unavailable" | "off"} Cause
 * @typedef {{label: Label, action: Action, cause: Cause, kinds: Kind[], targets: Target[]}} Decision
 */

const PRESENT = 0.5;
const TOXICITY_OF_KIND = { swearing: "obscene", insults: "insult", threats: "threat" };

/**
 * The user's own word on a post comes first, then trust in its author, then muted words and the model.
 * @param {Result | undefined} result Nothing when the server gave no answer.
 * @param {Thresholds} thresholds
 * @param {Settings} settings
 * @param {Facts} [facts]
 * @returns {Decision}
 */
export function decide(result, thresholds, settings, facts = {}) {
  if (facts.correction) {
    const label = facts.correction;
    const action = label === "neither" ? "leave" : stronger(settings[label].action, "blur");
    return { label, action, cause: "corrected", kinds: [], targets: [] };
  }
  const decision = decideByModel(result, thresholds, settings, facts.reply ?? false);
  if (facts.trusted) return { ...decision, action: "leave", cause: "trusted" };
  if (facts.muted && stronger(settings.mutedAction, decision.action) !== decision.action) {
    return { ...decision, action: settings.mutedAction, cause: "muted" };
  }
  return decision;
}

/**
 * @param {Result | undefined} result
 * @param {Thresholds} thresholds
 * @param {Settings} settings
 * @param {boolean} isReply
 * @returns {Decision}
 */
function decideByModel(result, thresholds, settings, isReply) {
  const plain = { kinds: [], targets: [] };
  if (!result) {
    return { ...plain, label: "unchecked", action: settings.failClosed ? "blur" : "leave", cause: "unavailable" };
  }
  if (result.label === "unchecked") {
    return { ...plain, label: "unchecked", action: settings.unchecked, cause: "unjudged" };
  }
  const label = labelFor(result.scores, thresholds, settings);
  if (label === "neither") return { ...plain, label, action: "leave", cause: "model" };

  const kinds = KINDS.filter((kind) => kindScore(result, kind) >= PRESENT);
  const targets = TARGETS.filter((target) => (result.targets?.[target] ?? 0) >= PRESENT);
  /** @type {Decision} */
  const decision = { label, action: settings[label].action, cause: "model", kinds, targets };
  if (isAllowed(decision, result, settings)) return { ...decision, action: "leave", cause: "allowed" };
  if (isReply && settings.replies !== "same" && stronger(decision.action, settings.replies) !== settings.replies) {
    return { ...decision, action: settings.replies, cause: "reply" };
  }
  return decision;
}

/**
 * Hate is offensive too, so a post torn between the two is still flagged.
 * @param {Scores} scores
 * @param {Thresholds} thresholds
 * @param {Settings} settings
 * @returns {ScoredLabel}
 */
function labelFor(scores, thresholds, settings) {
  const hate = thresholds[settings.hate.sensitivity]?.hate;
  const offensive = thresholds[settings.offensive.sensitivity]?.offensive;
  if (hate === undefined || offensive === undefined) throw new Error("The model has no such sensitivity.");
  if (scores.hate >= hate) return "hate";
  return scores.hate + scores.offensive >= offensive ? "offensive" : "neither";
}

/**
 * Switches spare a post only when all that was found in it is switched off. Allowing swearing never allows hate,
 * and switching a group off never allows a threat.
 * @param {Decision} decision
 * @param {Result} result
 * @param {Settings} settings
 */
function isAllowed({ label, kinds, targets }, result, settings) {
  if (kinds.includes("threats") && settings.kinds.threats) return false;
  if (targets.length > 0 && targets.every((target) => !settings.targets[target])) return true;
  if (label === "hate" || !result.toxicity) return false;
  // A borderline post may reach 0.5 on no kind; it then counts as its likeliest.
  const bar = Math.min(PRESENT, Math.max(...KINDS.map((kind) => kindScore(result, kind))));
  return KINDS.every((kind) => kindScore(result, kind) < bar || !settings.kinds[kind]);
}

/**
 * @param {Result} result
 * @param {Kind} kind
 */
function kindScore(result, kind) {
  return result.toxicity?.[TOXICITY_OF_KIND[kind]] ?? 0;
}

/**
 * @param {Action} first
 * @param {Action} second
 */
function stronger(first, second) {
  return ACTIONS.indexOf(first) >= ACTIONS.indexOf(second) ? first : second;
}
