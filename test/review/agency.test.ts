import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { readTable } from "../../main/jobs/review/returned-table.ts";
import { writeTable } from "../../main/resources/exchange/table.ts";
import { readXliff } from "../../main/resources/exchange/xliff.ts";
import { textsOf } from "../support/blocks.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lacks } from "../support/needs.ts";
import { expectValid, paragraph, partOf, run, wordFile } from "../support/office.ts";

const file = scratch();
const command = (...args) => interline(args, { env: { INTERLINE_HOME: file("home") } });
const revised = (bytes, change) =>
  zipSync({ ...unzipSync(bytes), "word/document.xml": strToU8(change(partOf(bytes, "word/document.xml"))) });

const BITEXT = {
  name: "a.docx",
  from: "de",
  to: "en-GB",
  digest: "ab12",
  id: "cd34",
  rows: [
    {
      id: "1.0.0",
      page: 1,
      source: "‹1›Fett‹/1› auf ‹2/›",
      target: "On ‹2/› in ‹1›bold‹/1›",
      labels: { 1: "bold", 2: "4" },
      status: "confirmed",
    },
    { id: "2.3.17", page: 2, source: "Name", target: "Name", labels: {}, status: "kept", comment: "a\nb" },
  ],
};
const withoutLabels = ({ rows }) => rows.map(({ labels, ...row }) => row);

test("the table is valid, and reads as it was written", async () => {
  const bytes = await writeTable(BITEXT);
  expectValid(bytes, "docx");
  expect(readTable(bytes)).toMatchObject({ name: "a.docx", to: "en-GB", digest: "ab12", id: "cd34" });
  expect(withoutLabels(readTable(bytes))).toEqual(withoutLabels(BITEXT));
  expect(() => readTable(wordFile(paragraph(run("Text"))))).toThrow(
    expect.objectContaining({ code: "notBilingualTable" }),
  );
});

test.skipIf(lacks("soffice"))("and still does once LibreOffice has saved it", async () => {
  const profile = `-env:UserInstallation=${pathToFileURL(file("profile"))}`;
  spawnSync("soffice", [
    profile,
    "--headless",
    "--convert-to",
    "docx",
    "--outdir",
    file("saved"),
    file("table.docx", await writeTable(BITEXT)),
  ]);
  const saved = readTable(readFileSync(file("saved/table.docx")));
  expect([saved.id, withoutLabels(saved)]).toEqual(["cd34", withoutLabels(BITEXT)]);
});

test("words typed beside a fixed item are text", async () => {
  const typed = revised(await writeTable(BITEXT), (xml) => xml.replace(/(On .*?>)4</, "$1page 4<"));
  expect(readTable(typed).rows[0].target).toBe("On page ‹2/› in ‹1›bold‹/1›");
});

test("a Word file goes out as a table and as XLIFF, and comes back with a reviser's tracked change", () => {
  const body =
    paragraph(run("Der Hund schläft im "), run("Garten", "<w:b/>"), run(".")) +
    paragraph(run("Die Katze trinkt 3 Liter Milch."));
  const original = file("letter.docx", wordFile(body));
  expect(command("export", original, "-o", file("table.docx"), "--as", "table", "--to", "en", "--force").status).toBe(
    0,
  );
  const by = 'w:author="R" w:date="2024-01-01T00:00:00Z"';
  const change = `</w:t></w:r><w:del w:id="90" ${by}><w:r><w:delText>cat drinks 3</w:delText></w:r></w:del><w:ins w:id="91" ${by}>${run("kitten laps 5")}</w:ins><w:r><w:t xml:space="preserve">`;
  file(
    "table.docx",
    revised(readFileSync(file("table.docx")), (xml) => xml.replace(/cat \w+( \w+)? 3/, change)),
  );

  const { stderr } = command("import", original, file("table.docx"), "-o", file("out.docx"));
  expect(stderr).toContain("1 segment changed");
  expect(textsOf(openOffice(readFileSync(file("out.docx"))))).toEqual([
    expect.stringMatching(/^The dog .* ‹1›(the )?garden‹\/1›\.$/),
    expect.stringMatching(/^The kitten laps 5 lit/),
  ]);

  command("export", original, "-o", file("out.xlf"));
  const [, drafted, edited] = readFileSync(file("out.xlf"), "utf8").split("<trans-unit");
  expect(drafted).toMatch(/"x-origin">engine<.*"x-estimate">\d+</);
  expect(edited).toMatch(
    /"x-origin">person<.*"x-flags">figures<.*<note from="Interline"[^>]*>Interline check: .*[35]/s,
  );
  expect(readXliff(readFileSync(file("out.xlf"))).rows.map(({ comment }) => comment)).toEqual([undefined, undefined]);
});
