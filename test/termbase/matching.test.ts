import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readTermbase } from "../../build/termbase.ts";
import { SenseChooser } from "../../main/engines/neural/guards/senses.ts";
import { openVocabulary } from "../../main/engines/neural/inference/vocabulary.ts";
import { CompiledTermbase, compile } from "../../main/resources/termbase/compiled.ts";
import { partsOf } from "../../main/resources/termbase/compounds.ts";
import { readTable } from "../../main/resources/termbase/entries.ts";
import { FieldFinder } from "../../main/resources/termbase/fields.ts";
import { Termbase } from "../../main/resources/termbase/termbase.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";

const table = (field, ...rows) => readTable(rows.join("\n").replaceAll("|", "\t"), field, "table.tsv");
const ENTRIES = [
  ...table(
    "housing",
    "de|en|use",
    "Miete|rent",
    "Mieter|tenant",
    "Mietvertrag|tenancy agreement",
    "Kaution|deposit",
    "Konto|account",
    "Kündigung|notice",
    "gesetzlicher Vertreter|legal representative",
    "i. H. v.|in the amount of",
    "einreichen|submit|verb",
  ),
  ...table(
    "housing",
    "fr|en|use",
    "contrat de location|tenancy agreement",
    "marché|market",
    "le Gérant|the Manager",
    "état des lieux|inventory",
  ),
  ...table("general", "en|de|fr|ro|use", "born on|geboren am|né(e) le|născut la", "invoice|Rechnung|>note|factură"),
];
const files = compile(ENTRIES);
const between = (from, to) => Termbase.for({ from, to }, () => new CompiledTermbase((name) => files.get(name)));
const targets = (occurrences) => occurrences.map(({ senses }) => senses[0].target);

describe("finding terms", () => {
  test.each([
    ["de", "en", "mit zwei Mietverträgen", ["tenancy agreement"]],
    ["de", "en", "des gesetzlichen Vertreters", ["legal representative"]],
    ["de", "en", "die Mieterinnen", ["tenant"]],
    ["de", "en", "Mieter/in", ["tenant"]],
    ["de", "en", "die Mieten", ["rent"]],
    ["de", "en", "KUENDIGUNG", ["notice"]],
    ["de", "en", "i.H.v. 500 Euro", ["in the amount of"]],
    ["fr", "en", "ETAT DES LIEUX", ["inventory"]],
    ["fr", "en", "Etat des lieux", ["inventory"]],
    ["fr", "en", "il marche", []],
    ["fr", "en", "pour le gérant", []],
    ["fr", "en", "Le Gérant", ["the Manager"]],
    ["fr", "en", "l'état, des lieux", []],
    ["fr", "en", "Née le", ["born on"]],
    ["fr", "en", "une note", []],
    ["ro", "en", "facturile", ["invoice"]],
    ["de", "fr", "Mietvertrag", ["contrat de location"]],
    ["de", "fr", "Rechnung", ["note"]],
  ])("%s to %s: %s", (from, to, text, expected) => {
    expect(targets(between(from, to).find(text))).toEqual(expected);
  });

  test.each(["Reichen Sie den Antrag bis Mai ein.", "Er wurde eingereicht.", "Er ist einzureichen."])("%s", (text) => {
    expect(targets(between("de", "en").findVerbs(text))).toEqual(["submit"]);
  });

  test("a verb without its particle is another verb", () => {
    expect(between("de", "en").findVerbs("Reichen Sie mir das Salz, wenn ein Gast kommt.")).toEqual([]);
  });

  test("a compound is cut into listed parts, or not at all", () => {
    const parts = (word) => partsOf(between("de", "en"), word, []);
    expect(parts("Mietkautionskonto")).toEqual(["rent", "deposit", "account"]);
    expect(parts("Kautions-Konten")).toBeUndefined();
    expect(parts("Kautions-Konto")).toEqual(["deposit", "account"]);
    expect(parts("Mietwagenkonto")).toBeUndefined();
  });

  test("whatever the text, a term lies within it", () => {
    const termbase = between("de", "en");
    const piece = fc.oneof(
      fc.constantFrom("Mieter", "/in", "i.", "H.", "v.", " ", "-", "ein"),
      fc.string({ unit: "binary" }),
    );
    const liesWithin = (pieces) => {
      const text = pieces.join("");
      return [...termbase.find(text), ...termbase.findVerbs(text)].every(
        ({ start, end }) => start >= 0 && start < end && end <= text.length,
      );
    };
    fc.assert(fc.property(fc.array(piece), liesWithin), { seed: 1 });
  });

  test("a page's terms tell its field, and one stray term does not", () => {
    const fieldsOf = (...page) => new FieldFinder(between("de", "en")).fieldsAround({ page });
    expect(fieldsOf("Mietvertrag", "Die Kaution ist fällig.")).toEqual(["housing"]);
    expect(fieldsOf("Die Kaution ist fällig.")).toEqual([]);
  });
});

describe("the tables", () => {
  test("a table may have Windows' line ends, a byte order mark and empty rows", () => {
    expect(readTable("\ufeffde\ten\tuse\r\n\t\t\r\nMiete \trent\t\r\n", "housing", "")).toEqual([ENTRIES[0]]);
  });

  test.each([
    [["de|it|use"], /table.tsv:1: the header/],
    [["de|en|use", "Miete|rent", "Mieter"], /table.tsv:3: the column "en" is empty/],
    [["de|en|use", "Miete|rent|lease"], /table.tsv:2: "lease" is none of/],
  ])("a mistake is named with its line: %j", (rows, message) => {
    expect(() => table("housing", ...rows)).toThrow(message);
  });

  test("every shipped term is found by its own spelling, and no row is there twice", () => {
    const entries = readTermbase("termbase");
    const rows = entries.map(({ terms, field, use }) => [field, use, ...Object.values(terms)].join("|"));
    expect([...Map.groupBy(rows, (row) => row).values()].filter((same) => same.length > 1)).toEqual([]);
    const termbase = Termbase.for({ from: "de", to: "en" });
    const german = entries.flatMap(({ terms }) => (terms.de && !terms.de.startsWith(">") ? terms.de : []));
    expect(german.filter((term) => !termbase.lookUp(term).some(({ source }) => source === term))).toEqual([]);
  });
});

test("an abbreviation with capitals inside is not the word that it begins", () => {
  const termbase = Termbase.for({ from: "de", to: "en" });
  const targetsOf = (text) => termbase.lookUp(text).map(({ target }) => target);
  expect(targetsOf("KiSt")).toContain("church tax");
  expect(targetsOf("Kiste")).not.toContain("church tax");
});

test("labels among figures show their language, and a foreign title does not pass for them", () => {
  const termbase = Termbase.for({ from: "de", to: "en" });
  expect(termbase.makesUp("Rabatt: -0,03 € Menge: 75,00 Basis: 12")).toBe(true);
  expect(termbase.makesUp("Information Security Management System")).toBe(false);
});

test("a near equivalent does not stand for a common word, even in its own field", () => {
  const chooser = new SenseChooser(
    () => ["trade"],
    openVocabulary(EMBEDDED_MODEL).tokenizer,
    () => false,
  );
  const senses = Termbase.for({ from: "de", to: "en" }).lookUp("Stoff");
  expect(senses.map(({ target }) => target)).toContain("cloth");
  expect(chooser.forLabel(senses)?.target).not.toBe("cloth");
});
