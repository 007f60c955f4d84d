export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function formatBytes(bytes: number, locale = "en"): string {
  const format = (unit: string, amount: number, digits: number): string =>
    amount.toLocaleString(locale, {
      style: "unit",
      unit,
      minimumFractionDigits: digits,
      maximumFractionDigits: digits,
    });
  return bytes >= 1e9 ? format("gigabyte", bytes / 1e9, 1) : format("megabyte", Math.max(1, bytes / 1e6), 0);
}
