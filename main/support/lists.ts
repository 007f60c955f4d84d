export function sum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** The value with the given share of the others below it; NaN for none. */
export function quantile(values: ArrayLike<number>, share: number): number {
  const sorted = new Float64Array(values).sort();
  return sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? Number.NaN;
}

export function median(values: ArrayLike<number>): number {
  return quantile(values, 0.5);
}

export function best<T>(items: Iterable<T>, score: (item: T) => number): T | undefined {
  let found: T | undefined;
  let highest: number = Number.NEGATIVE_INFINITY;
  for (const item of items) {
    const value = score(item);
    if (value > highest) {
      found = item;
      highest = value;
    }
  }
  return found;
}

/** The key that carries the most weight. The list must not be empty. */
export function commonest<T, K>(items: readonly T[], key: (item: T) => K, weight: (item: T) => number = () => 1): K {
  const first = key(items[0]);
  if (items.every((item) => key(item) === first)) return first;
  const totals = new Map<K, number>();
  for (const item of items) {
    const own = key(item);
    totals.set(own, (totals.get(own) ?? 0) + weight(item));
  }
  return best(totals.keys(), (own) => totals.get(own) as number) as K;
}

export function last<T>(items: readonly T[]): T {
  return items[items.length - 1];
}

export function range(length: number): number[] {
  const indices: number[] = [];
  for (let index = 0; index + 1 <= length; index++) indices.push(index);
  return indices;
}

/** Cuts a list into stretches; `apart` says whether an item starts a new one. */
export function splitWhere<T>(items: readonly T[], apart: (item: T, stretch: T[], index: number) => boolean): T[][] {
  const stretches: T[][] = [];
  items.forEach((item, index) => {
    if (index === 0 || apart(item, last(stretches), index)) stretches.push([item]);
    else last(stretches).push(item);
  });
  return stretches;
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

export function remember<K, V>(
  store: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  make: (key: K) => V,
): V {
  let value = store.get(key);
  if (value === undefined) {
    value = make(key);
    store.set(key, value);
  }
  return value;
}

export function once<T>(make: () => T): () => T {
  let value: T | undefined;
  return () => {
    if (value === undefined) value = make();
    return value;
  };
}

/** Like `remember`, but keeps only the `most` values that were asked for last. */
export function rememberRecent<K, V>(store: Map<K, V>, most: number, key: K, make: () => V): V {
  const value = remember(store, key, make);
  store.delete(key);
  store.set(key, value);
  if (store.size > most) store.delete(store.keys().next().value as K);
  return value;
}
