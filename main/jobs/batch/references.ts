import { parseLanguage } from "../../../shared/languages.ts";
import { matcherAmong } from "../scoring/folder-pairs.ts";
import type { Input } from "./inputs.ts";

export type References = (name: string, to?: string) => Input | undefined;

/** Pairs names as `score` does. But for a.de.pdf, a.en.pdf goes before a.de.pdf, which may be a copy of the source. */
export function referencesAmong(inputs: Input[]): References {
  const byName = new Map(inputs.map((input) => [input.name, input]));
  const match = matcherAmong([...byName.keys()]);
  return (name, to) => {
    const tagged = to ? name.replace(/(?<=[._ -])[a-z]{2}(?=\.\w+$)/i, parseLanguage(to)) : name;
    const [found] = [match(tagged), match(name)].find(({ length }) => length === 1) ?? [];
    return found === undefined ? undefined : byName.get(found);
  };
}
