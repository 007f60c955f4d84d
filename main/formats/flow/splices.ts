export interface Span {
  start: number;
  end: number;
}

/** Copies a span of the source, with the splices that lie inside it. */
export type Copy = (span: Span) => string;

interface Splice<Job> extends Span {
  /** Gives nothing where the span stays as it is. */
  write(job: Job, copy: Copy): string | undefined;
}

/** The places in a source text that a translation may change. All else is copied. Splices may nest, but not overlap. */
export class Splices<Job> {
  readonly source: string;
  readonly #all: Splice<Job>[] = [];

  constructor(source: string) {
    this.source = source;
  }

  get isEmpty(): boolean {
    return this.#all.length === 0;
  }

  add({ start, end }: Span, write: Splice<Job>["write"]): void {
    this.#all.push({ start, end, write });
  }

  write(job: Job): string {
    const all = this.#all.sort((a, b) => a.start - b.start || b.end - a.end);
    const firstFrom = (start: number, low: number): number => {
      for (let high = all.length; low < high; ) {
        const middle = (low + high) >> 1;
        if (all[middle].start < start) low = middle + 1;
        else high = middle;
      }
      return low;
    };
    const copyFrom = (lowest: number, { start, end }: Span): string => {
      let written = "";
      let at = start;
      for (let index = firstFrom(start, lowest); index < all.length && all[index].start < end; index++) {
        const splice = all[index];
        if (splice.start < at || splice.end > end) continue;
        const text = splice.write(job, (span) => copyFrom(index + 1, span));
        if (text === undefined) continue;
        written += this.source.slice(at, splice.start) + text;
        at = splice.end;
      }
      return written + this.source.slice(at, end);
    };
    return copyFrom(0, { start: 0, end: this.source.length });
  }
}
