import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { toCsv } from "../../main/resources/exchange/csv.ts";
import { readGlossary, writeGlossary } from "../../main/resources/exchange/glossary.ts";

const DE_EN = { from: "de", to: "en" };
const read = (content, pair = DE_EN) => readGlossary(Buffer.from(content), pair);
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
  ])("loads with %s", (_, content) => expect(read(content)).toEqual(TERMS));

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
  ])("takes %j for an entry", (content, source, target) => expect(read(content)).toEqual([{ source, target }]));

  test("keeps the lines of a note, and joins those of a term", () => {
    const term = { source: "freie Stelle", target: "vacancy", note: "one\ntwo" };
    expect(read('Anmerkung;de;en\r\n"one\r\ntwo";"freie\nStelle";vacancy')).toEqual([term]);
    expect(read('freie Stelle\tvacancy\t"one\ntwo"')).toEqual([term]);
  });

  test.each(["de,en-US,en-GB", "German,English (United States),English (UK)"])("prefers the region in %s", (header) => {
    const terms = read(`${header}\nFarbe,color,colour\nHaus,house,`, { from: "de", to: "en-GB" });
    expect(terms.map(({ target }) => target)).toEqual(["colour", "house"]);
  });

  test("does not take an entry and its note for a header", () => {
    expect(read("Maß;measure\nZiel;goal;Quelle: Duden")).toEqual([
      TERMS[1],
      { source: "Ziel", target: "goal", note: "Quelle: Duden" },
    ]);
  });

  test("takes the code page from the languages", () => {
    const bytes = Buffer.from("Land;\xfear\xe3", "latin1");
    expect(read(bytes, { from: "de", to: "ro" })).toEqual([{ source: "Land", target: "ţară" }]);
    expect(() => read(bytes, { from: "fr", to: "ro" })).toThrow(/encoding is unclear/);
  });

  test.each([
    ["PK\x03\x04rest", /\.xlsx/],
    ["", /no two columns/],
    ["Haus\nBaum", /no two columns/],
    ["a,b;c\nd,e;f", /sep=/],
    ["French,English\nmaison,house", /both de and en \(its languages: fr, en\)/],
    ["English,Wort\nhouse,Haus", /both de and en/],
    ["Haus,maison,casa,house", /4 columns and no header/],
    ['Haus,house\n"Baum,tree\nMaß,measure', /never closed/],
    ["<?xml version='1.0'?><tmx/>", /not a TBX glossary/],
  ])("refuses %j", (content, message) => {
    expect(() => read(content)).toThrow(expect.objectContaining({ kind: "unreadable" }));
    expect(() => read(content)).toThrow(message);
  });
});

test("a glossary past a limit is refused", () => {
  expect(() => read("a,".repeat(501))).toThrow("more than 500 columns");
  expect(() => readGlossary(Buffer.alloc(65 * 2 ** 20), DE_EN)).toThrow("more than 64 MiB");
});

describe("TBX", () => {
  test("2008: skips barred targets, prefers the preferred, and keeps every source", () => {
    const status = (value) => `<termNote type="administrativeStatus">${value}Term-admn-sts</termNote>`;
    const terms = read(`<?xml version="1.0"?><!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd"><martif><text><body>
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
    expect(terms).toEqual(
      ["Rechner", "EDV"].map((source) => ({ source, target: "personal computer", note: "A machine" })),
    );
  });

  test("3: reads fields that are elements", () => {
    const tbx = `<tbx xmlns="urn:iso:std:iso:30042:ed-2" xmlns:min="m" style="dct"><text><body><conceptEntry id="1">
      <langSec xml:lang="de"><termSec><term>Maß</term></termSec></langSec>
      <langSec xml:lang="en">
        <termSec><term>mass</term><min:administrativeStatus>supersededTerm-admn-sts</min:administrativeStatus></termSec>
        <termSec><term>measure</term></termSec></langSec></conceptEntry></body></text></tbx>`;
    expect(read(tbx)).toEqual([TERMS[1]]);
    expect(() => read(tbx, { from: "de", to: "fr" })).toThrow(/both de and fr \(its languages: de, en\)/);
  });
});

test("CSV is written for Excel, with no cell that it would run", () => {
  expect(toCsv([["=1+1", "@a", "a;b", -1.5, 'x "y"']])).toBe('\ufeff\'=1+1,\'@a,"a;b",-1.5,"x ""y"""\r\n');
});

test.each(["csv", "tbx"] as const)("a glossary comes back from %s", (format) => {
  const piece = fc.constantFrom(..."aß,;\"'=+-@#<&>😀", "a b", "de", "English", "sep=", "]]>", "&#1;");
  const text = fc.string({ unit: piece, minLength: 1 });
  const note = fc.array(text, { minLength: 1, maxLength: 3 }).map((lines) => lines.join("\n"));
  const term = fc.record({ source: text, target: text, note }, { requiredKeys: ["source", "target"] });
  fc.assert(
    fc.property(fc.uniqueArray(term, { selector: ({ source }) => source }), (terms) => {
      expect(read(writeGlossary(terms, DE_EN, format))).toEqual(terms);
    }),
    { seed: 1, numRuns: 150 },
  );
});
