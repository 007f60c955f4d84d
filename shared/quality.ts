function weightedMean(items: [value: number, weight: number][]): number | undefined {
  const whole = items.reduce((total, [, weight]) => total + weight, 0);
  return whole ? items.reduce((total, [value, weight]) => total + value * weight, 0) / whole : undefined;
}

/** Each segment counts by its length. Missing for a page without text. */
export function pageQuality(segments: readonly { source: string; quality: number }[]): number | undefined {
  return weightedMean(segments.map(({ source, quality }) => [quality, source.length]));
}

/** Each page counts by its segments. Missing for a document without text. */
export function documentQuality(pages: readonly { segments: number; quality?: number }[]): number | undefined {
  return weightedMean(pages.map(({ segments, quality }) => (quality === undefined ? [0, 0] : [quality, segments])));
}
