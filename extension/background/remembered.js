/**
 * Loads on first use and keeps the result. A failure is not kept, so that the next use tries again.
 * @template T
 * @param {() => Promise<T>} load
 */
export function remembered(load) {
  /** @type {Promise<T> | undefined} */
  let kept;
  const forget = () => void (kept = undefined);
  const get = () =>
    (kept ??= load().catch((error) => {
      forget();
      throw error;
    }));
  return { get, forget };
}
