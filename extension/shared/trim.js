/**
 * Keeps a map or a set to a size, by dropping what was added first.
 * @template K
 * @param {Map<K, unknown> | Set<K>} collection
 * @param {number} maxSize
 * @returns {K[]} The keys that were dropped.
 */
export function trimOldest(collection, maxSize) {
  const excess = Math.max(0, collection.size - maxSize);
  const dropped = collection.keys().take(excess).toArray();
  for (const key of dropped) collection.delete(key);
  return dropped;
}
