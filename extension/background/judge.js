// Posts to verdicts: gathers the scores and what the user has said, and hands them to the rule.
import { decide } from "../shared/rule.js";
import { settingsForSite } from "../shared/site-settings.js";
import { normaliseAuthor } from "../shared/sites.js";
import { toVerdict } from "../shared/verdict.js";
import { correctionsOf } from "./corrections.js";
import { mutedWordMatcher } from "./muted-words.js";
import { score } from "./scoring.js";
import { serverStatus } from "./server.js";
import { readSettings } from "./settings-store.js";

/** @import {Post} from "../shared/messages.js" */
/** @import {Settings} from "../shared/settings.js" */

/** @type {WeakMap<Settings, {isMuted: ReturnType<typeof mutedWordMatcher>, trusted: Set<string>}>} */
const indexes = new WeakMap();

/** @param {Settings} settings */
function indexOf(settings) {
  const index = indexes.get(settings) ?? {
    isMuted: mutedWordMatcher(settings.mutedWords),
    trusted: new Set(settings.trustedAuthors.map(({ site, author }) => `${site} ${author}`)),
  };
  indexes.set(settings, index);
  return index;
}

/**
 * @param {Post[]} posts
 * @param {{site: string, explain: boolean, adjust?: (settings: Settings) => Settings}} options
 */
export async function judge(posts, { site, explain, adjust = (settings) => settings }) {
  const texts = posts.map((post) => post.text);
  const results = await score(texts, explain);
  // Read after the wait for scores, so that a change made meanwhile counts.
  const [inForce, corrections, { model }] = await Promise.all([readSettings(), correctionsOf(texts), serverStatus()]);
  const general = adjust(inForce);
  const settings = settingsForSite(general, site);
  const { isMuted, trusted } = indexOf(general);
  return posts.map((post, index) => {
    const result = model && results[index];
    const decision = decide(result, model?.thresholds ?? {}, settings, {
      correction: corrections[index],
      trusted: trusted.has(`${site} ${normaliseAuthor(post.author ?? "")}`),
      muted: isMuted(post.text, Date.now()),
      reply: post.reply,
    });
    return toVerdict(decision, result);
  });
}
