// Chromium stops a worker whose request takes 30 s.
const TIMEOUT_MS = 25_000;

/**
 * Every request to the server. A redirect could carry posts off this computer, so none is followed.
 * @param {string} url
 * @param {{body?: object, headers?: Record<string, string>, signal?: AbortSignal}} options A body is posted as JSON.
 */
export function request(url, { body, headers, signal }) {
  return fetch(url, {
    ...(body && {
      method: "POST",
      headers: { "Content-Type": "application/json", ...headers },
      body: JSON.stringify(body),
    }),
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    redirect: "error",
    cache: "no-store",
    credentials: "omit",
  });
}
