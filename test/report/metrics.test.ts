import { expect, test } from "vitest";
import { measuresOf } from "../../main/jobs/report/comparison.ts";
import { scoresOf, signatureOf, tally } from "../../main/jobs/report/metrics.ts";
import { ssim } from "../../main/jobs/report/ssim.ts";
import { tallyStructure } from "../../main/jobs/report/structure.ts";
import { tokenisationFor } from "../../main/jobs/report/tokens.ts";
import { accuracyOf, tallyReading } from "../../main/jobs/report/transcript.ts";
import { MECAB } from "../../main/language/mecab-pack.ts";
import { usePack } from "../support/packs.ts";
import corpora from "./sacrebleu-2.6.0.json" with { type: "json" };

usePack(MECAB);

const close = ({ bleu, chrf }) => ({ bleu: expect.closeTo(bleu, 6), chrf: expect.closeTo(chrf, 6) });

test.each(corpora)("BLEU and chrF equal sacreBLEU's in $language (cased: $cased)", async (expected) => {
  const way = { tokens: await tokenisationFor([], expected.language), cased: expected.cased };
  const tallies = expected.pages.map(({ output, reference }) => tally(output, reference, way));
  expect(tallies.map((page) => scoresOf([page]))).toEqual(expected.pages.map(close));
  expect(scoresOf(tallies)).toEqual(close(expected));
  expect(signatureOf(way)).toBe(expected.signature);
});

test.each([
  ["狗在花园里睡觉 (PDF)。", "zh"],
  ["犬は庭で寝ています。", "ja-mecab-0.996-IPA"],
  ["The sign 犬 means a dog in Japanese.", "13a"],
])("without a language, %s is cut by %s", async (text, name) => {
  expect((await tokenisationFor([text])).name).toBe(name);
});

test.each([
  [1, 0.5928414419034921],
  [3, 0.5701582604083428],
])("SSIM equals scikit-image's on %i channels", (channels, expected) => {
  const raster = (value) => ({
    width: 31,
    height: 23,
    channels,
    data: Uint8Array.from({ length: 31 * 23 * channels }, (_, at) => value(at)),
  });
  expect(
    ssim(
      raster((at) => (at * at) % 251),
      raster((at) => ((at * at) % 251) + (at % 7) * 9),
    ),
  ).toBeCloseTo(expected, 9);
});

test("Structure-BLEU scores only the blocks that overlap by more than half, and says how much that is", () => {
  const block = (text, top, right = 0.8) => ({ text, left: 0, right, top, bottom: top + 0.125 });
  const reference = [
    block("one two three four", 0),
    block("five six seven ten", 0.25),
    block("a b c d e f g h i.", 0.5),
  ];
  const output = [
    block("one two three four", 0, 0.41),
    block("wrong at exactly half", 0.25, 0.4),
    block("elsewhere", 0.75),
  ];
  const { structure } = measuresOf([{ tally: tally("", ""), structure: tallyStructure(output, reference, {}) }]);
  expect(structure).toEqual({ bleu: 100, paired: expect.closeTo(100 / 3) });
});

test("the character error rate counts edits against the true text, but not ligatures or line ends", () => {
  expect(accuracyOf([tallyReading("fünf\nfiese Hunde", "fünf ﬁese  Hunde")])).toEqual({ cer: 0, chrf: 100 });
  expect(accuracyOf([tallyReading("Hnnd", "Hunde"), tallyReading("Katze", "Katze")]).cer).toBe(20);
});
