import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toCsv } from "../../main/resources/exchange/csv.ts";
import { readGlossary, writeGlossary } from "../../main/resources/exchange/glossary.ts";

const DE_EN = { from: "de", to: "en" };
const read = async (content, pair = DE_EN) => (await readGlossary(Buffer.from(content), pair)).terms;
const TERMS = [
  { source: "Kündigung", target: "notice" },
  { source: "Maß", target: "measure" },
];

describe("a table", () => {
  test.each([
    ["commas", "Kündigung,notice\nMaß,measure"],
    ["semicolons and a mark", "\ufeffKündigung;notice\r\nMaß;measure\r\n"],
    ["tabs and old Mac line ends", "Kündigung\tnotice\rMaß\tmeasure\r"],
    ["a sep line", "sep=|\r\nKündigung|notice\r\nMaß|measure"],
    ["Unicode text", Buffer.from("\ufeffde\ten\r\nKündigung\tnotice\r\nMaß\tmeasure", "utf16le")],
    ["code page 1252", Buffer.from("Kündigung;notice\r\nMaß;measure", "latin1")],
    ["spaces around quotes", 'de, en\n"Kündigung", "notice"\n"Maß", "measure"'],
    ["empty rows and columns", ";;;\n;Kündigung;;notice\n\n;;;\n;Maß;;measure\n;Rest;;"],
    ["a title", "Glossar, Stand Mai;\n;\nKündigung;notice\nMaß;measure"],
    ["a title in two cells", "Glossary,May 2026\nGerman,English\nKündigung,notice\nMaß,measure"],
    ["a title that names both languages", "Glossary,German to English\nde,en\nKündigung,notice\nMaß,measure"],
    ["an id column", "T-001;Kündigung;notice\nT-002;Maß;measure"],
    ["ids and dates", "a1f;Kündigung;notice;2026-05-01\n77b;Maß;measure;2026-06-01"],
    ["reversed columns", "notice;Kündigung\nmeasure;Maß"],
    ["roles of the other direction", "Source;Target\nnotice;Kündigung\nmeasure;Maß"],
    ["a header that is the wrong way round", "de;en\nnotice;Kündigung\nmeasure;Maß"],
    ["decomposed umlauts", "Ku\u0308ndigung;notice\nMaß;measure"],
    ["numbered rows", "1,Kündigung,notice\n2,Maß,measure"],
    ["reversed codes", "EN_us;deu\nnotice;Kündigung\nmeasure;Maß"],
    ["names in a third language", "#;Inglés (EE. UU.);Немецкий\n1;notice;Kündigung\n2;measure;Maß"],
    ["many languages", "ID,Français,English term,Term DE\n1,préavis,notice,Kündigung\n2,mesure,measure,Maß"],
    ["roles", "Target term,Source term\nnotice,Kündigung\nmeasure,Maß"],
    ["roles that languages overrule", "Source (en),Target (de)\nnotice,Kündigung\nmeasure,Maß"],
    ["one language and a role", "Translation;Deutsch\nnotice;Kündigung\nmeasure;Maß"],
    ["memoQ's headings", "Entry_ID,English_United_States,Term_Info,German\n0,notice,x,Kündigung\n1,measure,x,Maß"],
    ["OmegaT's comments", '# Glossary, "tabs" -*- coding: utf-8 -*-\nKündigung\tnotice\n#alt\told\nMaß\tmeasure'],
    ["a header in a comment", "#en\tde\nnotice\tKündigung\nmeasure\tMaß"],
    ["a column of numbers", "Nr;Englisch;Begriff\n1;notice;Kündigung\n2;measure;Maß"],
    ["a repeated header and entry", "de,en\nKündigung,notice\nde,en\nMaß,measure\nMaß,measure"],
  ])("loads with %s", async (_, content) => expect(await read(content)).toEqual(TERMS));

  test.each([
    ["Deutsch;German", "Deutsch", "German"],
    ["Quelle;source", "Quelle", "source"],
    ["Röteln;German measles", "Röteln", "German measles"],
    ["Politur;polish", "Politur", "polish"],
    ["de\ten\n#Thema\t#topic", "#Thema", "#topic"],
    ["Haus;house, home", "Haus", "house, home"],
    ["Haus,house; home", "Haus", "house; home"],
    ['5" Diskette,5" disk', '5" Diskette', '5" disk'],
    ['"Ja" sagen\tsay "yes"', '"Ja" sagen', 'say "yes"'],
    ["de,en\n# der Seiten,# of pages", "# der Seiten", "# of pages"],
  ])("takes %j for an entry", async (content, source, target) =>
    expect(await read(content)).toEqual([{ source, target }]),
  );

  test("keeps the lines of a note, and joins those of a term", async () => {
    const term = { source: "freie Stelle", target: "vacancy", note: "one\ntwo" };
    expect(await read('Anmerkung;de;en\r\n"one\r\ntwo";"freie\nStelle";vacancy')).toEqual([term]);
    expect(await read('freie Stelle\tvacancy\t"one\ntwo"')).toEqual([term]);
  });

  test.each(["de,en-US,en-GB", "German,English (United States),English (UK)"])(
    "prefers the region in %s",
    async (header) => {
      const terms = await read(`${header}\nFarbe,color,colour\nHaus,house,`, { from: "de", to: "en-GB" });
      expect(terms.map(({ target }) => target)).toEqual(["colour", "house"]);
    },
  );

  test("does not take an entry and its note for a header", async () => {
    expect(await read("Maß;measure\nZiel;goal;Quelle: Duden")).toEqual([
      TERMS[1],
      { source: "Ziel", target: "goal", note: "Quelle: Duden" },
    ]);
  });

  test("takes the code page from the languages", async () => {
    const bytes = Buffer.from("Land;\xfear\xe3", "latin1");
    expect(await read(bytes, { from: "de", to: "ro" })).toEqual([{ source: "Land", target: "ţară" }]);
    await expect(read(bytes, { from: "fr", to: "ro" })).rejects.toThrow(/encoding is unclear/);
  });

  test.each([
    ["PK\x03\x04rest", /\.xlsx/],
    ["", /no two columns/],
    ["Haus\nBaum", /no two columns/],
    ["a,b;c\nd,e;f", /sep=/],
    ["French,English\nmaison,house", /both de and en \(its languages: fr, en\)/],
    ["English,Wort\nhouse,Haus", /both de and en/],
    ["Haus,maison,casa,house", /4 columns and no header/],
    ['Haus,house\n"Baum,tree\nMaß,measure', /quotation mark in line 2/],
    ['de,en\nRohr,"3 inch pipe\nMieter,lessee\nGröße,"size"\nMaß,measure', /quotation mark in line 2/],
    ['de;en\n\nHaus;house\n"Rohr;pipe\nMieter;lessee\nZoll 5";inch', /quotation mark in line 4/],
    ['Haus\thouse\t"old\nMieter\tlessee\nRohr\tpipe\t5"', /quotation mark in line 1/],
    [
      "Liebe Frau Weber,\nwir danken Ihnen, dass Sie uns schreiben.\nBitte zahlen Sie, wie besprochen, bald.",
      /line 2 .* running text/,
    ],
    ["T-1;Haus\nT-2;Baum", /no two columns/],
    ["Haus;maison\nBaum;arbre\nMieter;locataire", /column 2 reads as French/],
    ["Recht;Mieter;lessee\nRecht;Kaution;deposit\nBau;Wand;wall", /column 2 reads as German/],
    ["de;en\nHaus;#NV\nBaum;-", /no usable term \(line 2: no translation/],
    ["<?xml version='1.0'?><tmx/>", /not a TBX glossary/],
  ])("refuses %j", async (content, message) => {
    await expect(read(content)).rejects.toThrow(expect.objectContaining({ kind: "unreadable" }));
    await expect(read(content)).rejects.toThrow(message);
  });
});

describe("a row", () => {
  const shown = ({ source, target, forbidden }) => `${source} ${forbidden ? "≠" : "="} ${target}`;
  const MEMOQ = "Entry_ID,German,Term_Info,English,Term_Info,English,Term_Info";

  test.each([
    ["de;en\nMieter;lessee / renter", "Mieter = lessee", "Mieter = renter"],
    ["de;en\nein / aus;on / off", "ein / aus = on / off"],
    ["de;en\nKaution;bond (not: deposit, bail)", "Kaution = bond", "Kaution ≠ deposit", "Kaution ≠ bail"],
    ["de;en\nMieter (m.);tenant (UK)", "Mieter = tenant"],
    ["de;en\nVerordnung (EU);Regulation (EU)", "Verordnung (EU) = Regulation (EU)"],
    ["de;en\nk. A.;n/a\nProzent;%", "k. A. = n/a", "Prozent = %"],
    ["de;en;forbidden\nKaution;deposit;yes\nKaution;bond;no", "Kaution ≠ deposit", "Kaution = bond"],
    ["de;en;Do not use\nKaution;bond;deposit", "Kaution = bond", "Kaution ≠ deposit"],
    ["de;Forbidden (en);en\nKaution;deposit;bond", "Kaution = bond", "Kaution ≠ deposit"],
    ["Status;de;en\ndeprecated;Kaution;deposit\napproved;Kaution;bond", "Kaution ≠ deposit", "Kaution = bond"],
    ["Kaution;deposit;forbidden\nMaß;measure;size is forbidden", "Kaution ≠ deposit", "Maß = measure"],
    [`${MEMOQ}\n1,Kaution,,deposit,CasePermissive;NonTerm,bond,HalfPrefix`, "Kaution = bond", "Kaution ≠ deposit"],
    [`${MEMOQ}\n1,Miet|er,NonTerm,lessee,,tenant,`, "Mieter = lessee", "Mieter = tenant"],
    ["de;en;DNT\nSonnenhof;;x\nAdler;do not translate;", "Sonnenhof = Sonnenhof", "Adler = Adler"],
  ])("of %j is read as it is meant", async (content, ...meant) => {
    expect((await read(content)).map(shown)).toEqual(meant);
  });

  test("that gives no term is listed with its line and cause", async () => {
    const rows = ['"Haus\n",house', "Größe,#N/A", "Baum,tbd", "Rest", ",tree", "Haus,house", "Rohr 3,5 mm,pipe"];
    const definition = "Mieter,a person who pays to live in the flat of another";
    const { terms, skipped } = await readGlossary(Buffer.from(["de,en", ...rows, definition].join("\r\n")), DE_EN);
    expect(terms).toHaveLength(1);
    expect(skipped.map(({ line, cause }) => `${line} ${cause.slice("skipped".length)}`).join()).toBe(
      "4 NoTarget,5 NoTarget,6 NoTarget,7 NoSource,8 Repeat,9 DecimalComma,10 Sentence",
    );
  });
});

test("a workbook gives the terms of its visible sheets", async () => {
  const { terms, skipped } = await readGlossary(readFileSync(join(import.meta.dirname, "glossary.xlsx")), DE_EN);
  expect(terms).toEqual([...TERMS, { source: "Kaution", target: "deposit", forbidden: true }]);
  expect(skipped).toEqual([
    { sheet: "Read me", line: 1, cause: "skippedSheet" },
    { sheet: "Terms", line: 6, cause: "skippedNoTarget" },
  ]);
});

test("a glossary past a limit is refused", async () => {
  await expect(read("a,".repeat(501))).rejects.toThrow("more than 500 columns");
  await expect(readGlossary(Buffer.alloc(65 * 2 ** 20), DE_EN)).rejects.toThrow("more than 64 MiB");
});

describe("TBX", () => {
  test("2008: forbids barred targets, prefers the preferred, and keeps every source", async () => {
    const status = (value) => `<termNote type="administrativeStatus">${value}Term-admn-sts</termNote>`;
    const terms = await read(`<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body>
      <termEntry><descripGrp><descrip type="definition">A machine</descrip></descripGrp>
        <langSet xml:lang="en-US">
          <tig><term>brain</term>${status("deprecated")}</tig><tig><term>box</term>${status("admitted")}</tig>
          <ntig><termGrp><term>personal
            <hi>computer</hi></term>${status("preferred")}</termGrp></ntig></langSet>
        <langSet xml:lang="DE"><tig><term>Rechner</term></tig><tig><term>EDV</term>${status("deprecated")}</tig></langSet>
      </termEntry>
      <termEntry><langSet xml:lang="de"><tig><term>Handy</term></tig></langSet>
        <langSet xml:lang="en"><tig><term>handy</term><termNote type="forbidden">true</termNote></tig></langSet>
      </termEntry></body></text></martif>`);
    expect(terms).toEqual([
      ...["Rechner", "EDV"].flatMap((source) => [
        { source, target: "personal computer", note: "A machine" },
        { source, target: "brain", note: "A machine", forbidden: true },
      ]),
      { source: "Handy", target: "handy", forbidden: true },
    ]);
  });

  test("3: reads fields that are elements", async () => {
    const tbx = `<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="m" style="dct"><text><body><conceptEntry id="1">
      <langSec xml:lang="de"><termSec><term>Maß</term></termSec></langSec>
      <langSec xml:lang="en">
        <termSec><term>mass</term><min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec>
        <termSec><term>measure</term></termSec></langSec></conceptEntry></body></text></tbx>`;
    expect(await read(tbx)).toEqual([TERMS[1], { source: "Maß", target: "mass", forbidden: true }]);
    await expect(read(tbx, { from: "de", to: "fr" })).rejects.toThrow(/both de and fr \(its languages: de, en\)/);
  });
});

test("CSV is written for Excel, with no cell that it would run", () => {
  expect(toCsv([["=1+1", "@a", "a;b", -1.5, 'x "y"']])).toBe('\ufeff\'=1+1,\'@a,"a;b",-1.5,"x ""y"""\r\n');
});

test.each(["csv", "tbx"] as const)("a glossary comes back from %s", async (format) => {
  const piece = fc.constantFrom(..."aß,;\"'=+-@#<&>😀", "a b", "de", "English", "sep=", "]]>", "&#1;");
  const text = fc.string({ unit: piece, minLength: 1 }).filter((cell) => /[^-]/.test(cell));
  const note = fc.array(text, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));
  const term = fc.record(
    { source: text, target: text, note, forbidden: fc.constant(true) },
    { requiredKeys: ["source", "target"] },
  );
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(term, { selector: ({ source }) => source }), async (terms) => {
      expect(await read(writeGlossary(terms, DE_EN, format))).toEqual(terms);
    }),
    { seed: 1, numRuns: 150 },
  );
});
