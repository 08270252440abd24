// The server's routes that need the token, and the pairing that gets it.
import { FeedveilError } from "../../shared/errors.js";
import { request } from "../request.js";
import { readSettings } from "../settings-store.js";
import { read, write } from "./state.js";

/** A token is sent only to the address that gave it. */
async function token() {
  const [pairing, { server }] = await Promise.all([read("pairing"), readSettings()]);
  return pairing?.server === server ? pairing.token : undefined;
}

export async function isPaired() {
  return Boolean(await token());
}

/** @param {string} code */
export async function pair(code) {
  const { server } = await readSettings();
  await write("pairing", { server, token: (await post("/v1/pair", { code })).token });
}

/**
 * A link that signs the browser in, once.
 * @param {string} [auditId]
 */
export async function dashboardLink(auditId) {
  const { code } = await post("/v1/pairing-codes", {});
  const query = new URLSearchParams({ code, ...(auditId && { audit: auditId }) });
  return `${(await readSettings()).server}/dashboard/sign-in?${query}`;
}

/**
 * @param {string} path
 * @param {object} body
 */
export async function post(path, body) {
  const { server } = await readSettings();
  let answer;
  try {
    const headers = { Authorization: `Bearer ${(await token()) ?? "none"}` };
    const response = await request(server + path, { body, headers });
    // Another program on the port must not be taken for an acknowledgement.
    if (response.headers.get("Server") === "feedveil") answer = await response.json();
  } catch {
    answer = undefined;
  }
  if (!answer) throw new FeedveilError("unreachable", `The Feedveil server is not answering at ${server}.`);
  if (!answer.error) return answer;
  if (answer.error.code === "not_paired" && (await token())) await write("pairing", undefined);
  throw new FeedveilError(answer.error.code, answer.error.message);
}
