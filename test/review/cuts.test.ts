import fc from "fast-check";
import { expect, test } from "vitest";
import { Passages } from "../../main/formats/pdf/segments/passages.ts";
import { phrasesOf } from "../../main/formats/pdf/segments/phrases.ts";
import { attach } from "../../main/pipeline/attach.ts";
import { cutAt } from "../../main/pipeline/cut.ts";
import { joinParts, sliceParts } from "../../main/segments/parts.ts";
import { Tagging } from "../../main/segments/tagging.ts";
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
    return { id: `1.${index}`, page: 1, role: "text", lines: [{ runs, baseline: 0 }] };
  }),
);

function readerOf(all) {
  const passages = new Passages({ get: () => ({ page: { blocks: all } }) }, { from: "de", to: "en" }, () => true);
  const lengthOf = ({ lines }) => lines[0].runs.map(({ text, fixed }) => (fixed ? "x" : text)).join(" ").length;
  const whole = all.map((block) => [{ block: block.id, start: 0, end: lengthOf(block) }]);
  return { whole, passages, taggingOf: (parts) => cutAt(passages, parts).tagging };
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
    const { whole, passages, taggingOf } = readerOf(all);
    const parts = whole.reduce(joinParts);
    const tagging = taggingOf(parts);
    const tokens = tagging.read(tagging.source);
    const phrases = phrasesOf(passages.printed(parts), { parts, tokens });
    expect(phrases.map(({ text }) => text).join("")).toBe(tagging.text);
    expect(phrases.flatMap(({ atom }) => atom?.runs[0].text ?? [])).toEqual(tagging.atoms);
    expect(tagging.write(tokens)).toBe(tagging.source);
    expect(Tagging.of(tagging).source).toBe(tagging.source);
  });
  fc.assert(property, SEEDED);
});

test("however work overlaps the drafts and other work, every word is in just one segment and no work vanishes", () => {
  const property = fc.property(blocks, fc.array(fc.tuple(fc.nat(), fc.nat()), { maxLength: 4 }), (all, spans) => {
    const { whole, passages, taggingOf } = readerOf(all);
    const parts = whole.reduce(joinParts);
    const words = [...taggingOf(parts).text.matchAll(/\S+/g)];
    const works = spans.map((span, key) => {
      const [first, final] = span.map((at) => at % words.length).sort((a, b) => a - b);
      const own = sliceParts(parts, words[first].index, words[final].index + words[final][0].length);
      return { key, work: { page: 1, parts: own, source: taggingOf(own).source } };
    });
    const { cuts, detached } = attach(
      whole.map((own) => cutAt(passages, own)),
      works,
      (own) => cutAt(passages, own),
    );
    const spelled = ({ source, labels }) => plainText(source, labels).split(" ");
    expect(cuts.flatMap(({ tagging }) => spelled(tagging)).sort()).toEqual(spelled(taggingOf(parts)).sort());
    expect(cuts.filter(({ own }) => own).length + detached.length).toBe(works.length);
  });
  fc.assert(property, SEEDED);
});
