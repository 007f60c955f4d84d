import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { LETTER, line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
const run = (...args) => interline(args, { env: { INTERLINE_HOME: file("home") } });
const edited = (xliff, pattern, text) =>
  String(xliff).replace(new RegExp(`(<target[^>]*>)${pattern}[^<]*`), `$1${text}`);

test("XLIFF goes out, comes back with an edit, and is typeset", async () => {
  const letter = file("letter.pdf", await pdfOf(LETTER));
  expect(run("export", letter, "-o", file("letter.xlf"), "--to", "en").status).toBe(0);
  writeFileSync(file("letter.xlf"), edited(readFileSync(file("letter.xlf")), "The children", "Kids romp &amp; shout."));
  const { status, stderr } = run("import", letter, file("letter.xlf"), "-o", file("out.pdf"));
  expect([status, stderr]).toEqual([0, expect.stringContaining("1 segment changed")]);
  expect(await textOf(readFileSync(file("out.pdf")))).toContain("Kids romp & shout.");

  expect(
    run("import", letter, file("new.csv", "de,en\nVertrag,covenant\n"), "-o", file("out.pdf"), "--force").status,
  ).toBe(0);
  expect(await textOf(readFileSync(file("out.pdf")))).toMatch(/The covenant .* Kids romp/);

  const other = run("import", file("other.pdf", await pdfOf(line(SENTENCE, 50, 300))), file("letter.xlf"));
  expect([other.status, other.stderr]).toEqual([2, expect.stringContaining("exported from another document")]);
  expect(run("export", letter, "-o", file("out.pdf")).status).toBe(6);
  expect(run("export", letter, "-o", letter, "--force").status).toBe(6);
  expect(run("export", letter, "-o", file("out.odt")).status).toBe(2);
});

test("--glossary and --memory steer `translate`", async () => {
  const unit =
    '<tu><tuv xml:lang="de-DE"><seg>Allgemeine Bestimmungen</seg></tuv><tuv xml:lang="en-GB"><seg>Ground rules</seg></tuv></tu>';
  const aids = [
    ["--glossary", file("terms.csv", "\ufeffDeutsch;Englisch\r\nVertrag;covenant\r\n")],
    ["--memory", file("memory.tmx", `<tmx version="1.4"><header/><body>${unit}</body></tmx>`)],
  ];
  const { status } = run(
    "translate",
    file("in.pdf", await pdfOf(LETTER)),
    "-o",
    file("aided.pdf"),
    "--to",
    "en",
    ...aids.flat(),
  );
  expect([status, await textOf(readFileSync(file("aided.pdf")))]).toEqual([
    0,
    expect.stringMatching(/Ground rules .* covenant /),
  ]);
});
