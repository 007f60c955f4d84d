import { mkdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { countSegments } from "../../main/jobs/analyse/counts.ts";
import { findTerms } from "../../main/jobs/analyse/recurring-terms.ts";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lines, pdfOf } from "../support/fixtures.ts";

const file = scratch();
const run = (words) => interline(words.split(" "), { cwd: file(), env: { INTERLINE_HOME: file("home") } });

const KNOWN = "Der Mieter zahlt die Miete jeden Monat im Voraus.";
const NEW = "Die Kinder spielen am 3. Mai im Garten.";
const NEAR = [KNOWN.replace(".", "!"), KNOWN.replace("Mieter", "Käufer"), KNOWN.replace("jeden Monat", "pro Quartal")];
mkdirSync(file("job"));
file("job/a.pdf", await pdfOf(lines([KNOWN, NEW, NEW, "12,50"], 50, 500, { leading: 40 })));
file("job/=b.txt", [...NEAR, NEW, KNOWN].join("\n\n"));
file("m.tmx", writeTmx([{ source: KNOWN, target: "The rent is due." }], { from: "de", to: "en" }));

test("words are counted by repeats, across files, and by match bands", () => {
  const { files, counts } = JSON.parse(run("analyse job --to en --memory m.tmx --json -o counts.csv").stdout);
  const words = (own) => Object.fromEntries(Object.entries(own).map(([band, count]) => [band, count.words]));
  expect(words(counts)).toEqual({ exact: 18, repeats: 16, "95-99": 9, "85-94": 9, "75-84": 9, new: 8, total: 69 });
  expect(files.map(({ name, counts }) => [name, counts.repeats.segments])).toEqual([
    ["=b.txt", 0],
    ["a.pdf", 2],
  ]);
  expect(counts.new).toEqual({ segments: 1, words: 8, characters: 32, charactersWithSpaces: 39 });
  expect(readFileSync(file("counts.csv"), "utf8")).toMatch(/^'=b\.txt,New,1,8,32,39\r$.*^,Total,8,69,/ms);
});

test("a project's memory counts only when it is named, and a file that fails costs only itself", () => {
  run("memory import m.tmx --from de --to en --project Acme");
  expect(run("analyse job/a.pdf --to en --project Acme").stdout).toMatch(/100% +1 +9 +41 +49/);
  expect(run(`analyse job/a.pdf ${file("bad.pdf", "%PDF-")}`)).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/100% +0 .*Total +3 +25/s),
    stderr: expect.stringContaining("bad.pdf"),
  });
  expect(run("analyse job --memory m.tmx")).toMatchObject({ status: 2, stderr: expect.stringContaining("--to") });
});

test.each([
  ["Das E-Mail-Konto – 1.234,56 €", 3],
  ["東京へ行く by train", 7],
])("%s has %i words", (text, words) => {
  expect(countSegments([text], undefined, new Set()).total.words).toBe(words);
});

test("recurring terms are written as a glossary, without those that are known", () => {
  file(
    "data.txt",
    `Die Aufsichtsbehörde schützt personenbezogene Daten. Wer die Einwilligung verweigert, informiert die Aufsichtsbehörden.
     Der Schutz personenbezogener Daten verlangt eine Einwilligung. Außerdem gilt das heute. Außerdem gilt das morgen.`,
  );
  expect(
    run(`analyse data.txt --to en --terms terms.csv --glossary ${file("g.csv", "Einwilligung;consent")}`).status,
  ).toBe(0);
  expect(readFileSync(file("terms.csv"), "utf8").trim().split("\r\n").slice(1)).toEqual([
    expect.stringMatching(/^personenbezogene Daten,personal \w+,in 2 sentences,$/),
    expect.stringMatching(/^Aufsichtsbehörde,supervisory authority,/),
  ]);
});

test.each([
  [
    "en",
    ["The supervisory authority shall decide.", "Supervisory authorities shall cooperate."],
    "supervisory authority",
  ],
  ["fr", ["L’autorité de contrôle décide.", "Il saisit l'autorité de contrôle."], "autorité de contrôle"],
])("in %s, a term is found whole", (language, sentences, term) => {
  expect(findTerms(sentences, language).map(({ source }) => source)).toEqual([term]);
});
