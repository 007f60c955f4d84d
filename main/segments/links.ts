/** A stretch of the translation, and how much it owes to the source characters at `at`. */
export interface Link {
  start: number;
  end: number;
  sources: { at: number; weight: number }[];
  /** How likely the model found it, where a model wrote it. */
  logProbability?: number;
  /** Set when it is a copy of the source from `sources[0]` on, rather than a translation. */
  verbatim?: boolean;
}

/** A translation without tags, aligned with its source. */
export interface LinkedText {
  text: string;
  /** In order. */
  links: Link[];
}

/** Replaces a range of a linked text. Links inside the range go; those after it move. */
export function splice(
  draft: LinkedText,
  start: number,
  end: number,
  text: string,
  link?: Omit<Link, "start" | "end">,
): void {
  const shift = text.length - (end - start);
  const before = draft.links
    .filter((other) => other.start < start)
    .map((other) => ({ ...other, end: Math.min(other.end, start) }));
  const after = draft.links
    .filter((other) => other.end > end)
    .map((other) => ({ ...other, start: Math.max(other.start, end) + shift, end: other.end + shift }));
  draft.text = draft.text.slice(0, start) + text + draft.text.slice(end);
  draft.links = [...before, ...(link ? [{ ...link, start, end: start + text.length }] : []), ...after];
}
