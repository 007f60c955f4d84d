import { mkdirSync, readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { pairSentences } from "../../main/jobs/align/pairs.ts";
import { readTmx } from "../../main/resources/exchange/tmx.ts";
import { range } from "../../main/support/lists.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lines, pdfOf } from "../support/fixtures.ts";
import { imageOf } from "../support/scans.ts";

const file = scratch();
const PAIR = { from: "de", to: "en" };
const run = (...args) => interline(args, { cwd: file(), env: { INTERLINE_HOME: file("home") } });
const unitsIn = (name) => readTmx(readFileSync(file(name)), PAIR).map(({ source, target }) => [source, target]);

const LEASE = [
  ["Der Mieter zahlt die Miete jeden Monat im Voraus.", "The tenant shall pay the rent in advance every month."],
  [
    "Die Wohnung hat drei Zimmer und eine Küche, und der Garten darf benutzt werden.",
    "The flat has three rooms and a kitchen. The garden may be used.",
  ],
  ["Hunde und Katzen sind im ganzen Gebäude verboten.", undefined],
  ["Der Vertrag beginnt im Januar. Er endet im Dezember.", "The contract begins in January and ends in December."],
  [undefined, "This translation is provided for convenience only."],
  ["Die Kaution beträgt 900 Euro.", "The deposit amounts to 600 euros."],
  ["Änderungen müssen schriftlich vereinbart werden.", "Changes must be agreed in writing."],
];
const SURE = [0, 1, 3, 6].map((index) => LEASE[index]);
const RECIPE = [
  ["Die Kinder waschen die Kartoffeln mit kaltem Wasser.", "The children wash the potatoes in cold water."],
  ["Danach kochen wir die Suppe für eine Stunde.", "After that we cook the soup for an hour."],
];
const sideOf = (pairs, side) => pairs.flatMap((pair) => pair[side] ?? []);
const printed = (texts) => lines(texts, 20, 500, { leading: 40, size: 10 });

test("a PDF and a text are paired through splits, merges and gaps, and a doubtful pair is shown but not kept", async () => {
  file("lease.pdf", await pdfOf(printed(sideOf(LEASE, 0))));
  file("lease.txt", sideOf(LEASE, 1).join("\n\n"));
  const { status, stdout, stderr } = run("align", "lease.pdf", "lease.txt", "-o", "lease.tmx", "--project", "Acme");
  expect([status, stderr]).toEqual([0, expect.stringContaining("6 of 7 sentences paired, 1 of them doubtful")]);
  expect(unitsIn("lease.tmx")).toEqual(SURE);
  expect(stdout).toBe(`lease.pdf, page 1: their figures differ\n  ${LEASE[5].join("\n  ")}\n`);
  expect(run("memory", "search", "--project", "Acme").stdout.trim().split("\n")).toHaveLength(SURE.length);
});

test("folders are paired by name or else by content, scans too, and what is left over is named", async () => {
  for (const folder of ["de", "en"]) mkdirSync(file(folder));
  file("de/a.de.md", sideOf(LEASE, 0).join("\n\n"));
  file("en/a.en.md", sideOf(LEASE, 1).join("\n\n"));
  file("de/Rezept.png", await (await imageOf(printed(sideOf(RECIPE, 0)))).png().toBuffer());
  file("en/recipe.txt", sideOf(RECIPE, 1).join(" "));
  file("en/weather.txt", "Tomorrow it will rain in the north of the country, with strong winds.");
  file("de/broken.pdf", "%PDF-1.7 and no more");
  const { status, stderr } = run("align", "de", "en", "-o", "all.tmx", "--doubtful", "unsure.tmx");
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/weather\.txt: no file on the other side.*broken\.pdf: cannot read/s),
  ]);
  expect([unitsIn("all.tmx"), unitsIn("unsure.tmx")]).toEqual([[...RECIPE, ...SURE], [LEASE[5]]]);
});

test.each([
  ["en/recipe.txt", 3, "do not seem to be translations"],
  ["lease.pdf", 2, "both are in German"],
])("a text is not paired with %s", (target, status, cause) => {
  expect(run("align", "de/a.de.md", target, "-o", "none.tmx")).toMatchObject({
    status,
    stderr: expect.stringContaining(cause),
  });
});

test("whatever is left out, joined or moved, a sure pair says the same on both sides, and no sentence is used twice", () => {
  const sentence = (number) =>
    `${range(9)
      .map((word) =>
        (1e9 + (9 * number + word + 1) * 7_919_237)
          .toString(26)
          .replace(/\d/g, (digit) => "qrstuvwxyz"[digit])
          .slice(-6),
      )
      .join(" ")}.`;
  const fate = fc.constantFrom("same", "same", "same", "same", "missing", "added", "split", "merged", "moved");
  fc.assert(
    fc.property(fc.array(fate, { minLength: 1, maxLength: 60 }), (fates) => {
      const sides = { source: [], target: [], moved: [] };
      for (const [index, each] of fates.entries()) {
        const two = [sentence(2 * index), sentence(2 * index + 1)];
        if (each !== "added") sides.source.push(...(each === "merged" ? two : [two.join(" ")]));
        if (each !== "missing")
          sides[each === "moved" ? "moved" : "target"].push(...(each === "split" ? two : [two.join(" ")]));
      }
      const [sources, targets] = [sides.source, [...sides.target, ...sides.moved]].map((texts) =>
        texts.map((text) => ({ text, draft: text, page: 1, role: "text" })),
      );
      const pairs = pairSentences(sources, targets, PAIR);
      const sure = pairs.filter(({ doubt }) => !doubt);
      const said = (text) =>
        text
          .split(/(?<=\.) /)
          .sort()
          .join();
      expect(sure.filter(({ source, target }) => said(source) !== said(target))).toEqual([]);
      expect(sure.length).toBeGreaterThanOrEqual(fates.filter((each) => each === "same").length);
      const used = pairs.flatMap(({ target }) => target.split(/(?<=\.) /));
      expect(new Set(used).size).toBe(used.length);
    }),
    { seed: 1, numRuns: 60 },
  );
});
