import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { translateFile } from "../../main/doors/library/index.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { useReview } from "../support/review.ts";

const file = scratch();
const { open } = useReview();

const PARAGRAPHS = [
  "Der Vertrag beginnt am ersten Tag des Monats.",
  "Der Hund schläft. Die Katze spielt.",
  "Die Kommission legt jedes Jahr einen Bericht vor.",
];
const UNIT = `<tu><tuv xml:lang="de"><seg>${PARAGRAPHS[1]}</seg></tuv><tuv xml:lang="en"><seg>The pets are busy.</seg></tuv></tu>`;
const glossary = file("terms.csv", "de,en\nVertrag,covenant\n");
const memory = file("memory.tmx", `<tmx version="1.4"><header/><body>${UNIT}</body></tmx>`);
const OPTIONS = ["--from", "de", "--to", "en", "--glossary", glossary, "--memory", memory];
const documentOf = (pages) =>
  pdfOf(pages.map((texts) => texts.map((text, at) => line(text, 50, 500 - 80 * at)).join("")));

function run(home, args, input) {
  const { status, stdout, stderr } = interline(args, { input, env: { INTERLINE_HOME: file(home) } });
  expect(status, stderr).toBe(0);
  return stdout;
}

test("one document, glossary and memory give one text at every door, and plain runs store nothing", async () => {
  const bytes = await documentOf([PARAGRAPHS]);
  mkdirSync(file("in"));
  const input = file("in/letter.pdf", bytes);
  const written = (name) => textOf(readFileSync(file(name)));

  const text = run("plain", ["text", ...OPTIONS], PARAGRAPHS.join("\n"))
    .trim()
    .replaceAll("\n", " ");
  expect(text).toMatch(/^The covenant .* The pets are busy\. .*Commission/);
  run("plain", ["translate", input, "-o", file("translated.pdf"), ...OPTIONS]);
  run("plain", ["batch", file("in"), "-o", file("out"), ...OPTIONS]);
  run("stored", ["export", input, "-o", file("exported.pdf"), ...OPTIONS]);
  const library = await translateFile(bytes, { from: "de", to: "en", glossary, memory });
  const review = await open(bytes);
  await review.entries();
  for (const [format, name] of [
    ["glossary", glossary],
    ["tmx", memory],
  ])
    await review.ask("import", { format, file: { name, bytes: readFileSync(name) } });

  expect({
    translate: await written("translated.pdf"),
    batch: await written("out/letter.pdf"),
    export: await written("exported.pdf"),
    library: await textOf(Buffer.from(library.bytes)),
    window: (await review.entries()).map(({ target }) => target).join(" "),
    saved: await textOf(await review.pdf()),
  }).toEqual({ translate: text, batch: text, export: text, library: text, window: text, saved: text });
  expect([existsSync(file("stored/review")), readdirSync(file("plain")).includes("review")]).toEqual([true, false]);
});

test("export translates only the pages that are asked for", async () => {
  const input = file("two.pdf", await documentOf([[PARAGRAPHS[0]], [PARAGRAPHS[2]]]));
  run("stored", ["export", input, "-o", file("second.pdf"), "--to", "en", "--pages", "2", "--beam", "2"]);
  const pdf = readFileSync(file("second.pdf"));
  expect([await textOf(pdf, 1), await textOf(pdf, 2)]).toEqual([PARAGRAPHS[0], expect.stringContaining("Commission")]);
});

test("a draft that is translated again has its flags again", async () => {
  const review = await open(await pdfOf(line("Schnurrdiburr", 50, 300)));
  const [draft] = await review.entries();
  expect(draft.problems).not.toEqual([]);
  await review.ask("edit", { edits: [{ segment: draft.id, target: "It is all rather odd, and no mistake." }] });
  await review.ask("revert", { segment: draft.id });
  expect(await review.entries()).toMatchObject([{ target: draft.target, problems: draft.problems }]);
});
