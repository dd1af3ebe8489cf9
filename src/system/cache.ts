// A cache of bounded size, which forgets what was used least recently.

export class Cache<V> {
  /** The least recently used first. */
  private readonly entries = new Map<string, { value: V; size: number }>();
  private readonly capacity: number;
  private size = 0;

  constructor(capacity: number) {
    this.capacity = capacity;
  }

  get(key: string): V | undefined {
    const entry = this.entries.get(key);
    if (entry && this.entries.delete(key)) this.entries.set(key, entry);
    return entry?.value;
  }

  /** The two newest values stay, however large they are. */
  set(key: string, value: V, size = 1): V {
    this.delete(key);
    this.entries.set(key, { value, size });
    this.size += size;
    if (this.size <= this.capacity) return value;
    for (const oldest of this.entries.keys()) {
      if (this.size <= this.capacity || this.entries.size <= 2) break;
      this.delete(oldest);
    }
    return value;
  }

  private delete(key: string): void {
    this.size -= this.entries.get(key)?.size ?? 0;
    this.entries.delete(key);
  }
}
