import { siteOf } from "../shared/sites.js";
import { bluesky } from "./bluesky.js";
import { generic } from "./generic.js";
import { hackerNews } from "./hacker-news.js";
import { isMastodon, mastodon } from "./mastodon.js";
import { reddit } from "./reddit.js";
import { x } from "./x.js";
import { youTube } from "./youtube.js";

const BY_SITE = new Map([
  ["x.com", x],
  ["bsky.app", bluesky],
  ["reddit.com", reddit],
  ["youtube.com", youTube],
  ["news.ycombinator.com", hackerNews],
]);

// Unlike `location`, `origin` names the site in an about:blank frame too.
const byAddress = BY_SITE.get(siteOf(origin) ?? "");

/** The answer may change while the page loads, since Mastodon is known by its markup and not its address. */
export function currentAdapter() {
  return byAddress ?? (isMastodon() ? mastodon : generic);
}
