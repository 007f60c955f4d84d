import type { Example, States, StudiedExample } from "../inference/adaptation/states.ts";

/** The states that are kept for examples to come. They never reach the disk. */
const MOST_BYTES = 64 * 2 ** 20;

/** Works out the states of each example once, and keeps those that were used last. */
export class Studies {
  readonly #width: number;
  readonly #kept = new Map<string, { bytes: number; studied: Promise<StudiedExample> }>();
  #bytes = 0;

  constructor(width: number) {
    this.#width = width;
  }

  of(example: Example, study: (example: Example) => Promise<States>): Promise<StudiedExample> {
    const key = `${example.source} ${example.target}`;
    const entry = this.#kept.get(key) ?? {
      bytes: example.target.length * this.#width,
      studied: study(example).then(
        (states) => ({ ...example, ...states }),
        (error) => {
          this.#forget(key);
          throw error;
        },
      ),
    };
    this.#forget(key);
    this.#kept.set(key, entry);
    this.#bytes += entry.bytes;
    for (const oldest of this.#kept.keys()) {
      if (this.#bytes <= MOST_BYTES) break;
      this.#forget(oldest);
    }
    return entry.studied;
  }

  #forget(key: string): void {
    this.#bytes -= this.#kept.get(key)?.bytes ?? 0;
    this.#kept.delete(key);
  }
}
