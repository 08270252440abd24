// The words for settings, the same on every page.

export const CLASS_NAMES = { hate: "Hate speech", offensive: "Offensive posts" };

const ACTION_NAMES = {
  blur: "Blur",
  hide: "Hide",
  mask: "Mask the words",
  annotate: "Annotate",
  tag: "Tag",
  leave: "Leave",
};

export const SENSITIVITY_NAMES = { lenient: "Lenient", balanced: "Balanced", strict: "Strict" };

export const CLASS_CHOICES = { action: ACTION_NAMES, sensitivity: SENSITIVITY_NAMES };

/**
 * The time alone for today, and otherwise the day too.
 * @param {number} time
 */
export function whenText(time) {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(undefined, { dateStyle: isToday ? undefined : "medium", timeStyle: "short" });
}
