import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { expect, test } from "vitest";
import { MemoryIndex } from "../../main/resources/memory/memory-index.ts";

const NOTICE = { source: "Die Kündigung muss schriftlich erfolgen.", target: "Notice must be given in writing." };
const RENT = { source: "Die Miete ist monatlich fällig.", target: "The rent is due month\u00adly." };

test("an exact match forgives spacing and look-alikes, but not case", () => {
  const memory = new MemoryIndex([NOTICE]);
  expect(memory.exact(" Die Ku\u0308n\u00addigung\u00a0muss\n schriftlich erfolgen.")).toEqual(NOTICE);
  expect(memory.exact(NOTICE.source.toUpperCase())).toBeUndefined();
  expect(memory.matches(NOTICE.source.toUpperCase())).toEqual([{ ...NOTICE, likeness: 99 }]);
  expect(memory.matches(NOTICE.source)).toEqual([{ ...NOTICE, likeness: 100 }]);
});

test("fuzzy matches follow what is added, replaced and removed", () => {
  const memory = new MemoryIndex([NOTICE]);
  const query = "Die Miete ist jährlich fällig.";
  expect(memory.matches(query)).toEqual([]);
  memory.add(RENT);
  memory.add({ ...RENT, target: "Rent is due every month." });
  expect(memory.matches(query)).toEqual([{ ...RENT, target: "Rent is due every month.", likeness: 83 }]);
  memory.remove(`${RENT.source} `);
  expect([memory.matches(query), memory.concordance("Miete"), memory.matches("")]).toEqual([[], [], []]);
});

test.each([
  ["Zusammenfassung", "Zsammenfassung"],
  ["Anlage", "Anlagen"],
  ["合同必须以书面形式终止", "合同应当以书面形式终止"],
])("%s is found for %s", (source, query) => {
  expect(new MemoryIndex([NOTICE, { source, target: "x" }]).matches(query)).toMatchObject([{ source }]);
});

test("a concordance searches both sides in any case, the newest first", () => {
  const memory = new MemoryIndex([NOTICE, RENT]);
  expect(memory.concordance("KÜNDIGUNG  muss")).toEqual([NOTICE]);
  expect(memory.concordance("monthly.")).toEqual([RENT]);
  expect(memory.concordance("die", 1)).toEqual([RENT]);
  expect([memory.concordance(".*"), memory.concordance(" ")]).toEqual([[], []]);
});

test("the best match for a sentence with one word changed is the one that a full search finds", () => {
  const vocabulary = fc.sample(fc.stringMatching(/^[a-z]{4,9}$/), { seed: 1, numRuns: 300 });
  const sentence = fc.array(fc.constantFrom(...vocabulary), { minLength: 8, maxLength: 20 });
  const sources = fc.sample(sentence, { seed: 2, numRuns: 2000 }).map((words) => words.join(" "));
  const memory = new MemoryIndex(sources.map((source) => ({ source, target: "x" })));
  fc.assert(
    fc.property(fc.constantFrom(...sources), fc.nat(7), (source, at) => {
      const query = source.split(" ").with(at, "changed").join(" ");
      const likeness = (other) => 100 - (100 * distance(query, other)) / Math.max(query.length, other.length);
      expect(memory.matches(query)[0].likeness).toBe(Math.floor(Math.max(...sources.map(likeness))));
    }),
    { seed: 3, numRuns: 30 },
  );
});
