import { spokenLength } from "../language/writing.ts";

/** The share of three-letter pieces that two texts have in common, from 0 to 1. */
export function likeness(one: string, other: string): number {
  const [first, second] = [one, other].map((text) => {
    const letters = ` ${text.toLowerCase().replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")} `;
    const size = spokenLength(text) > 1.5 * text.length ? 1 : 3;
    return new Set(Array.from({ length: letters.length - size + 1 }, (_, at) => letters.slice(at, at + size)));
  });
  return (2 * first.intersection(second).size) / (first.size + second.size);
}
