import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { writeTable } from "../../main/resources/exchange/table.ts";
import { childrenOf, descendantsOf, readXml, textOf } from "../../main/resources/exchange/xml.ts";

const ROW = {
  id: "1",
  page: 2,
  source: "‹1›Fett‹/1› & ‹2/›\x01",
  target: "‹2/› & ‹1›bold‹/1›",
  labels: { 1: "bold", 2: "x < 1" },
  status: "confirmed",
  comment: "<w:b/>",
};
const inside = (element, name) => descendantsOf(element).filter((other) => other.name === name);

test("the table has a repeating header, and each side's styles and language", async () => {
  const rows = [ROW, { id: "2", page: 3, source: "Rest", labels: {}, status: "draft" }];
  const files = unzipSync(await writeTable({ name: "a.pdf", from: "de", to: "en-GB", rows }));
  expect(strFromU8(files["word/document.xml"])).not.toContain("\x01");
  const lines = [];
  readXml(Buffer.from(files["word/document.xml"]), { open() {}, records: ["tr"], record: (line) => lines.push(line) });
  expect(lines.map((line) => childrenOf(line, "tc").map((cell) => textOf(cell)))).toEqual([
    ["Page", "Source: German", "Translation: British English", "Status", "Comment"],
    ["2", "Fett & x < 1", "x < 1 & bold", "Confirmed", "<w:b/>"],
    ["3", "Rest", "", "Not translated", ""],
  ]);
  expect(lines.map((line) => inside(line, "tblHeader").length)).toEqual([1, 0, 0]);
  const bold = inside(lines[1], "r").filter((run) => inside(run, "b").length > 0);
  expect(bold.map((run) => [textOf(run), inside(run, "lang")[0].attributes["w:val"]])).toEqual([
    ["Fett", "de-DE"],
    ["bold", "en-GB"],
  ]);
});
