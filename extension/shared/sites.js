// A site is a host name without its "www.", or the main name of a built-in site.

/** The sites that are on from the start. The manifest lists the same hosts. */
export const BUILT_IN_SITES = new Map([
  ["x.com", { name: "X", hosts: ["x.com", "twitter.com", "mobile.x.com", "mobile.twitter.com"] }],
  ["bsky.app", { name: "Bluesky", hosts: ["bsky.app"] }],
  ["reddit.com", { name: "Reddit", hosts: ["www.reddit.com", "old.reddit.com", "sh.reddit.com"] }],
  ["youtube.com", { name: "YouTube", hosts: ["www.youtube.com"] }],
  ["news.ycombinator.com", { name: "Hacker News", hosts: ["news.ycombinator.com"] }],
]);

export const ALL_SITES_ORIGINS = ["http://*/*", "https://*/*"];

/**
 * @param {string | undefined} address
 * @returns {string | undefined} Nothing for what is not a web page.
 */
export function siteOf(address) {
  const url = URL.parse(address ?? "");
  if (url?.protocol !== "https:" && url?.protocol !== "http:") return undefined;
  const builtIn = [...BUILT_IN_SITES].find(([, { hosts }]) => hosts.includes(url.hostname));
  return builtIn?.[0] ?? url.hostname.replace(/^(www\.)+/, "");
}

/** @param {string} site */
export function siteName(site) {
  return BUILT_IN_SITES.get(site)?.name ?? site;
}

/**
 * The host permissions that filtering a site takes.
 * @param {string} site
 */
export function originsOf(site) {
  const builtIn = BUILT_IN_SITES.get(site);
  if (builtIn) return builtIn.hosts.map((host) => `https://${host}/*`);
  const isDomain = /\.[a-z][^.]*$/.test(site);
  return (isDomain ? [site, `www.${site}`] : [site]).flatMap((host) => [`https://${host}/*`, `http://${host}/*`]);
}

/**
 * One spelling for "@Name", "u/name" and a handle wrapped in invisible direction marks.
 * @param {string} author
 */
export function normaliseAuthor(author) {
  return author
    .replace(/\p{Cf}/gu, "")
    .trim()
    .replace(/^(\/?@|\/?u(ser)?\/)/i, "")
    .toLowerCase();
}
