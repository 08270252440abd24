/**
 * @typedef {object} Audit
 * @property {string} id
 * @property {string} name
 * @property {boolean} keepText
 * @property {string[]} addedSites Those without an adapter that the researcher chose to record.
 *
 * @typedef {object} AuditStatus
 * @property {boolean} paired
 * @property {Audit} [audit] The one that is running.
 * @property {number} recorded Posts of that audit that the server has stored.
 * @property {number} waiting Posts that it has yet to acknowledge.
 * @property {string} [problem]
 */

/**
 * As the server takes them. Times are in milliseconds since 1970.
 * @typedef {object} SeenPost
 * @property {string} key
 * @property {string} site
 * @property {number} time
 * @property {boolean} quote
 * @property {string} [id]
 * @property {string} [link]
 * @property {string} [author]
 * @property {number} [position]
 * @property {string} [text]
 *
 * @typedef {object} Gap
 * @property {"server_down" | "browser_closed" | "no_posts" | "refused"} reason
 * @property {number} start
 * @property {number} end
 * @property {string} [site]
 */

/**
 * @typedef {{
 *   "audit.status": [{}, AuditStatus],
 *   "audit.pair": [{code: string}, void],
 *   "audit.start": [{name: string, keepText: boolean, keepAuthors: boolean}, void],
 *   "audit.addSite": [{site: string}, void],
 *   "audit.stop": [{}, void],
 *   "audit.openDashboard": [{}, void],
 * }} AuditMessages
 */

export {};
