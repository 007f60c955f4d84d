import fc from "fast-check";
import { expect, test } from "vitest";
import { joinParts, passageReader, sliceParts } from "../../main/formats/pdf/segments/parts.ts";
import { Tagging } from "../../main/formats/pdf/segments/tagging.ts";
import { attach } from "../../main/jobs/review/attach.ts";
import { parseMarkup, plainText, toMarkup } from "../../shared/markup.ts";

const SEEDED = { seed: 6, numRuns: 200 };
const word = fc.record({
  text: fc.stringMatching(/^[a-z]{2,6}$/),
  bold: fc.boolean(),
  fixed: fc.constantFrom(undefined, undefined, "code"),
});
const blocks = fc.array(fc.array(word, { minLength: 1, maxLength: 7 }), { minLength: 1, maxLength: 3 }).map((all) =>
  all.map((words, index) => {
    const runs = words.map(({ text, bold, fixed }, at) => ({
      ...{ text, fixed, spaced: true, left: 50 * at, right: 50 * at + 30, baseline: 0, angle: 0 },
      style: { family: "serif", size: 10, bold, italic: false, ink: { opacity: 1 } },
    }));
    return { id: `1.${index}`, page: 1, lines: [{ runs, baseline: 0 }] };
  }),
);

function readerOf(all) {
  const passageAt = passageReader(
    (id) => all.find((block) => block.id === id),
    () => true,
  );
  const lengthOf = ({ lines }) => lines[0].runs.map(({ text, fixed }) => (fixed ? "x" : text)).join(" ").length;
  const whole = all.map((block) => [{ block: block.id, start: 0, end: lengthOf(block) }]);
  return { whole, taggingOf: (parts) => passageAt(parts) && new Tagging(passageAt(parts)) };
}

test("any text and tags come back from markup as they went in", () => {
  const text = fc.array(fc.constantFrom("‹", "›", "/", "1", "a", " "), { minLength: 1 }).map((parts) => parts.join(""));
  const tag = fc.record({ kind: fc.constantFrom("open", "close", "atom"), id: fc.nat(20) });
  const property = fc.property(fc.array(fc.tuple(text, tag)), (pairs) => {
    expect(parseMarkup(toMarkup(pairs.flat()))).toEqual(pairs.flat().map((part) => (part.kind ? { ...part } : part)));
  });
  fc.assert(property, SEEDED);
});

test("a source's own markup gives back its text, styles and atoms", () => {
  const property = fc.property(blocks, (all) => {
    const { whole, taggingOf } = readerOf(all);
    const tagging = taggingOf(whole.reduce(joinParts));
    const phrases = tagging.phrases(tagging.source);
    expect(phrases.map(({ text }) => text).join("")).toBe(tagging.passage.text);
    expect(tagging.ofPhrases(phrases)).toBe(tagging.source);
  });
  fc.assert(property, SEEDED);
});

test("however work overlaps the drafts and other work, every word is in just one segment and no work vanishes", () => {
  const property = fc.property(blocks, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 }), (all, spans) => {
    const { whole, taggingOf } = readerOf(all);
    const parts = whole.reduce(joinParts);
    const words = [...taggingOf(parts).passage.text.matchAll(/\S+/g)];
    const works = spans.map((span, key) => {
      const [first, final] = span.map((at) => at % words.length).sort((a, b) => a - b);
      const own = sliceParts(parts, words[first].index, words[final].index + words[final][0].length);
      return { key, work: { page: 1, parts: own, source: taggingOf(own).source } };
    });
    const { cuts, detached } = attach(
      whole.map((own) => ({ parts: own })),
      works,
      taggingOf,
    );
    const spelled = ({ source, labels }) => plainText(source, labels).split(" ");
    expect(cuts.flatMap(({ tagging }) => spelled(tagging)).sort()).toEqual(spelled(taggingOf(parts)).sort());
    expect(cuts.filter(({ own }) => own).length + detached.length).toBe(works.length);
  });
  fc.assert(property, SEEDED);
});
