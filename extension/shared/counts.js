/** @typedef {Record<import("./rule.js").Label, number>} Counts */

/**
 * @param {Counts[]} all
 * @returns {Counts}
 */
export function sumCounts(all) {
  const of = (/** @type {keyof Counts} */ label) => all.reduce((total, counts) => total + counts[label], 0);
  return { hate: of("hate"), offensive: of("offensive"), neither: of("neither"), unchecked: of("unchecked") };
}

export const noCounts = () => sumCounts([]);
