import { expect, test } from "vitest";
import { scoreTexts } from "../../main/report/metrics.ts";
import expected from "./sacrebleu-2.6.0.json" with { type: "json" };

const close = ({ bleu, chrf }) => ({ bleu: expect.closeTo(bleu, 6), chrf: expect.closeTo(chrf, 6) });

test("BLEU and chrF equal sacreBLEU's, page by page and over all", () => {
  const scores = scoreTexts(expected.pages.map((page, index) => ({ ...page, page: index + 1 })));
  expect(scores).toMatchObject({ ...close(expected), pages: expected.pages.map(close) });
});
