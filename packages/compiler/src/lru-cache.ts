/** A cache of up to `capacity` values, which evicts the least recently used. */
export class LruCache<Key, Value> {
  /** Insertion order is recency order. */
  private readonly entries = new Map<Key, Value>();
  private readonly capacity: number;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: Key): Value | undefined {
    const value = this.entries.get(key);
    if (value !== undefined) this.set(key, value);
    return value;
  }

  set(key: Key, value: Value): void {
    this.entries.delete(key);
    this.entries.set(key, value);
    if (this.entries.size > this.capacity) this.entries.delete(this.entries.keys().next().value as Key);
  }

  getOrInsertComputed(key: Key, compute: () => Value): Value {
    const value = this.entries.getOrInsertComputed(key, compute);
    this.set(key, value);
    return value;
  }
}
