import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch, useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";

const file = scratch();
const { engine, translate } = useEngine();
const run = (...args) => interline(args, { env: { INTERLINE_HOME: file("home") } });

const ROWS = [
  ["Der Hund schläft im Garten.", "The dog is asleep in the garden."],
  ['Das "Ticket" kostet 5 €.', 'The "ticket" costs €50.'],
  ["", ""],
  ["Die Rechnung ist sofort zu bezahlen.", "Our cat likes flurgish windows."],
  ["Bitte unterschreiben Sie hier.", ""],
];
const tsv = (ending = "\n") => ROWS.map((row) => row.join("\t") + ending).join("");

test("`check --json` has a segment for each row, and flags those that need a look", () => {
  const { status, stdout } = run("check", file("rows.tsv", tsv()), "--json", "--report", file("rows.html"));
  const { from, to, segments } = JSON.parse(stdout);
  expect([status, from, to]).toEqual([0, "de", "en"]);
  expect(segments.map(({ source, target }) => [source, target])).toEqual(ROWS);
  expect(segments.map(({ flags }) => flags)).toEqual([[], ["figures"], [], ["confidence"], ["untranslated"]]);
  expect(segments.map(({ quality }) => quality > 50)).toEqual([true, false, true, false, false]);
  expect(segments[3].problems[0].words).toContain("flurgish");
  expect(readFileSync(file("rows.html"), "utf8")).toContain("“5 €” has become “€50”");
});

test("a file that a spreadsheet saved reads as a clean one", async () => {
  const saved = Buffer.from(`\ufeff${tsv("\r\n")}`, "utf16le");
  const [clean, other] = await Promise.all(
    [Buffer.from(tsv()), saved].map((bytes) => engine.check({ input: { name: "a.tsv", bytes }, from: "de", to: "en" })),
  );
  expect(other.segments.map(({ source, flags }) => [source, flags])).toEqual(
    clean.segments.map(({ source, flags }) => [source, flags]),
  );
});

test("a memory names its own languages, and a pair without the embedded model gets the checks", async () => {
  const unit =
    '<tu><tuv xml:lang="es"><seg>Cuesta 70 €.</seg></tuv><tuv xml:lang="en-GB"><seg>It costs €17.</seg></tuv></tu>';
  const checked = await engine.check({
    input: file("a.tmx", `<tmx version="1.4"><header srclang="en-GB"/><body>${unit}</body></tmx>`),
  });
  expect(checked).toMatchObject({
    from: "en",
    to: "es",
    segments: [{ flags: ["figures"] }],
    notices: [expect.stringContaining("checks alone")],
  });
});

test.each([
  ["three.tsv", "a\tb\nc\td\te\n", /line 2 is not two columns/],
  ["commas.tsv", "Hund,dog\n", /line 1 is not two columns/],
  ["empty.tsv", "", /no segment/],
  ["figures.tsv", "1\t2\n", /give --from and --to/],
  ["rows.csv", "a,b\n", /give XLIFF, TMX or a \.tsv/],
])("%s is refused with its cause", async (name, content, message) => {
  await expect(engine.check({ input: file(name, content) })).rejects.toThrow(message);
});

test("`import` says what it newly flags, and `check` finds the same in the XLIFF", async () => {
  const page = file("ticket.pdf", await pdfOf(line("Die Karte für das Konzert kostet 5 € pro Person.", 50, 300)));
  expect(run("export", page, "-o", file("ticket.xlf"), "--to", "en").status).toBe(0);
  const sent = readFileSync(file("ticket.xlf"), "utf8");
  writeFileSync(
    file("ticket.xlf"),
    sent.replace(/<target[^>]*>[^<]*/, '<target state="final">A ticket for the concert costs €50 per person.'),
  );
  expect(run("import", page, file("ticket.xlf")).stderr).toMatch(
    /newly flag 1 segment:\nPage 1, .*“5 €” has become “€50”/,
  );
  expect(run("check", file("ticket.xlf")).stdout).toContain("“5 €” has become “€50”");
});

test("a garbled draft is flagged with its words, in a plain run and in a report, and a plain sentence is not", async () => {
  const page = await pdfOf(
    line("Die Kinder spielen heute im Garten.", 50, 300) +
      line("Schlonzige Gruschtler mit Fuzerln und Gschwerl", 50, 200),
  );
  for (const options of [{}, { report: file("report.json") }]) {
    const [finding, ...others] = (await translate(page, options)).report.pages[0].findings;
    expect([finding.source, others]).toEqual([expect.stringContaining("Gruschtler"), []]);
    expect(finding.notes).toContainEqual(expect.stringMatching(/^The model is unsure of “/));
  }
});

test("a word that is left as it was among the termbase's words is flagged", async () => {
  const page = await pdfOf(line("Schlonzige Krautkrapfen mit Grammeln und Schmand", 50, 200));
  const [finding] = (await translate(page, { from: "de" })).report.pages[0].findings;
  expect(finding).toMatchObject({ target: expect.stringContaining("Schlonzige"), flags: ["copied"] });
});
