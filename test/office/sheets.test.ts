import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openOffice } from "../../main/formats/office/open.ts";
import { Cells } from "../../main/formats/office/sheets/cells.ts";
import { patternOf } from "../../main/formats/office/sheets/functions.ts";
import { descendants, parseXml } from "../../main/formats/office/xml.ts";
import { writeWith } from "../support/blocks.ts";
import { expectValid, partOf, SHEETS, workbookFile } from "../support/office.ts";

const WORDS = {
  Offen: "Open",
  offen: "open",
  Fertig: "Done",
  Erledigt: "Done",
  Ware: "Goods",
  Preis: "Price [net]",
  Apfel: "Apple",
  Birne: "Pear",
  Ja: "Yes",
  Nein: "No",
};

async function translated(rows, options?, words = WORDS) {
  const { bytes, misfits } = await writeWith(openOffice(workbookFile(rows, options)), (text) => words[text]);
  const textsIn = (part, name) => descendants(parseXml(partOf(bytes, part)), name).map(({ text }) => text);
  return {
    bytes,
    strings: textsIn("xl/strings.xml", "x:t"),
    formulas: textsIn("xl/sheet.xml", "x:f"),
    sheet: partOf(bytes, "xl/sheet.xml").replaceAll("&quot;", '"'),
    kept: [...misfits.keys()].map(({ text }) => text),
  };
}

describe("a string that is compared", () => {
  test("changes in cells and formulas alike", async () => {
    const { strings, formulas } = await translated([["Offen", '=COUNTIF(A:A,"offen")', '=IF(A1="Offen","Ja","Nein")']]);
    expect(strings).toEqual(["Open"]);
    expect(formulas).toEqual(['COUNTIF(A:A,"open")', 'IF(A1="Open","Yes","No")']);
  });

  test("stays unlike the others", async () => {
    expect(await translated([["Fertig", '=COUNTIF(A:A,"Fertig")'], ["Erledigt"]])).toMatchObject({
      strings: ["Done", "Erledigt"],
      kept: ["Erledigt"],
    });
    expect((await translated([["Fertig"], ["Erledigt"]])).strings).toEqual(["Done", "Done"]);
  });

  test("stays like itself in another case", async () => {
    const { strings } = await translated([["Offen", "=A1=A2"], ["offen"]], {}, { Offen: "Open", offen: "frank" });
    expect(strings).toEqual(["Open", "Open"]);
  });

  test.each(["=1+1", ">x", "Op*", "12", "TRUE"])("does not become %s", async (target) => {
    expect((await translated([["Offen", "=COUNTIF(A:A,A1)"]], {}, { Offen: target })).strings).toEqual(["Offen"]);
  });
});

test.each([
  ["=LEN(A1)", ["Apfel", "Pear", "Goods"]],
  ["=LEN(TRIM(A1))=0", ["Apple", "Pear", "Goods"]],
  ["=LEFT(C2,1)", ["Apfel", "Pear", "Goods"]],
  ["=A1<B1", ["Apfel", "Birne", "Goods"]],
  ['=VLOOKUP("Apfel",A1:B1,2)', ["Apfel", "Pear", "Goods"]],
  ['=VLOOKUP("Apfel",A1:B1,2,FALSE)', ["Apple", "Pear", "Goods"]],
  ['=MATCH("Ap"&"fel",A1:B1,0)', ["Apfel", "Birne", "Goods"]],
  ['=COUNTIF(A1:C1,"Ap*")', ["Apfel", "Pear", "Goods"]],
  ['=COUNTIF(A1:C1,"Pe*")', ["Apple", "Birne", "Goods"]],
  ['=COUNTIF(A1:C1,"<>Birne")', ["Apple", "Birne", "Goods"]],
  ['=ISNUMBER(SEARCH("irn",B1))', ["Apple", "Birne", "Goods"]],
  ["=_xlfn.NEVERHEARDOF(C1)", ["Apple", "Pear", "Ware"]],
  ["=_xlfn.LET(_xlpm.x,A1,LEN(_xlpm.x))", ["Apfel", "Pear", "Goods"]],
  ["=A1=[1]Blatt!A1", ["Apfel", "Pear", "Goods"]],
  ['=A1&" "&B1', ["Apple", "Pear", "Goods"]],
])("%s leaves %j", async (formula, expected) => {
  expect(
    (
      await translated([
        ["Apfel", "Birne", "Ware"],
        [formula, undefined, "=A1"],
      ])
    ).strings,
  ).toEqual(expected);
});

test("a string that must stay is listed as locked, but an address in a formula is not listed", () => {
  const blocks = openOffice(
    workbookFile([["Apfel", "=LEN(A1)", '=HYPERLINK("https://example.org","Hilfe")']]),
  ).pages.flat();
  expect(blocks.map(({ text, isLocked }) => [text, !!isLocked])).toEqual([
    ["Apfel", true],
    ["Hilfe", false],
  ]);
});

test("a table's columns match its header cells and the formulas that name them", async () => {
  const columns = ["Ware", "Preis", "Fertig", "Erledigt"].map(
    (name, at) => `<tableColumn id="${at + 1}" name="${name}"/>`,
  );
  const filter =
    '<autoFilter ref="A1:D2"><filterColumn colId="0"><filters><filter val="Apfel"/></filters></filterColumn></autoFilter>';
  const xml = `<table${SHEETS} id="1" name="T" displayName="T" ref="A1:D2">${filter}<tableColumns>${columns.join("")}</tableColumns></table>`;
  const { bytes, strings, formulas } = await translated(
    [
      ["Ware", "Preis", "Fertig", "Erledigt"],
      ["Apfel", 2],
      ["=SUM(T[Preis])", "=COUNTA(T[[#All],[ware]:[Fertig]])"],
    ],
    {
      after: '<tableParts><tablePart r:id="r0"/></tableParts>',
      related: [{ name: "xl/table.xml", type: "spreadsheetml.table", xml }],
    },
  );
  const table = parseXml(partOf(bytes, "xl/table.xml"));
  expect(strings).toEqual(["Goods", "Price [net]", "Done", "Erledigt", "Apple"]);
  expect(descendants(table, "x:tableColumn").map(({ attributes }) => attributes.name)).toEqual(strings.slice(0, 4));
  expect(descendants(table, "x:filter")[0].attributes.val).toBe("Apple");
  expect(formulas).toEqual(["SUM(T[[Price '[net']]])", "COUNTA(T[[#All],[Goods]:[Done]])"]);
  expectValid(bytes, "xlsx");
});

describe("a typed list", () => {
  const after =
    '<dataValidations><dataValidation type="list" sqref="A1:A9" promptTitle="Ware"><formula1>"Ja, Nein"</formula1></dataValidation></dataValidations>';

  test("changes with its cells", async () => {
    const { strings, sheet } = await translated([["Ja"]], { after });
    expect(strings).toEqual(["Yes"]);
    expect(sheet).toContain('promptTitle="Goods"><formula1>"Yes, No"<');
  });

  test("gains no entry through a comma, and no message longer than Excel allows", async () => {
    const { strings, sheet, kept } = await translated(
      [["Ja"]],
      { after },
      { Ja: "Yes, sure", Nein: "No", Ware: "x".repeat(33) },
    );
    expect(strings).toEqual(["Ja"]);
    expect(sheet).toContain('promptTitle="Ware"><formula1>"Ja, No"<');
    expect(kept.sort()).toEqual(["Ja", "Ware"]);
  });
});

test("a translation that looks like a formula stays a string, and a header keeps its codes", async () => {
  const after = "<headerFooter><oddHeader>&amp;LWare&amp;RSeite &amp;P</oddHeader></headerFooter>";
  const { strings, formulas, sheet } = await translated(
    [["Apfel"]],
    { after },
    { Apfel: "=1+1 _x0041_", Ware: "R&D", "Seite ‹1/›": "Page ‹1/›" },
  );
  expect({ strings, formulas }).toEqual({ strings: ["=1+1 _x005F_x0041_"], formulas: [] });
  expect(sheet).toContain("&amp;LR&amp;&amp;D&amp;RPage &amp;P");
});

test("each cell of an area is taken once", () => {
  const rows = fc.tuple(fc.nat(20), fc.nat(20));
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(20)), fc.array(rows), (filled, spans) => {
      const cells = new Cells();
      const left = new Set(filled.toSorted((a, b) => a - b));
      for (const row of left) cells.add(row, 0, row);
      for (const [top, bottom] of spans) {
        const expected = [...left].filter((row) => row >= top && row <= bottom && left.delete(row));
        expect(cells.take({ top, bottom, left: 0, right: 0 }, "test")).toEqual(expected);
      }
    }),
    { seed: 1 },
  );
});

test("wildcards match as their plain translation to a pattern does", () => {
  const text = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  fc.assert(
    fc.property(text("a", "b", "*", "?"), text("a", "b"), (wildcards, value) => {
      const plain = new RegExp(`^${wildcards.replaceAll("*", ".*").replaceAll("?", ".")}$`);
      expect(patternOf(wildcards, true).test(value)).toBe(plain.test(value));
    }),
    { seed: 1, numRuns: 500 },
  );
});
