import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { writeTbx } from "../../main/resources/exchange/tbx.ts";
import { useEngine } from "../support/engine.ts";
import { line, pdfOf } from "../support/fixtures.ts";

const { say, file, engine, translate } = useEngine();

test.each([
  ["fr", "en", "BULLETIN DE PAIE", "PAYSLIP"],
  ["fr", "en", "Insuffisance rénale", "Renal impairment"],
  ["fr", "en", "Date de naissance* :", "Date of birth*:"],
  ["de", "en", "Ort, Datum", "Place, date"],
  ["de", "en", "Kaltmiete: 1.650,00 €", /^Basic rent: €? ?1,650\.00/],
  ["de", "en", "3.1 Kündigungsfrist", "3.1 Notice period"],
  ["de", "en-US", "Farbe", "Color"],
  ["de", "fr", "Gehaltsabrechnung", "Bulletin de paie"],
  ["en", "de", "Package leaflet", "Packungsbeilage"],
  ["ro", "en", "CERTIFICAT DE CAZIER JUDICIAR", "CRIMINAL RECORD CERTIFICATE"],
  ["de", "en", "Seite 1 von 3", "Page 1 of 3"],
  ["en", "fr", "Page 1 of 11", "Page 1 sur 11"],
  ["fr", "de", "ÉTAPE 2 SUR 4", "SCHRITT 2 VON 4"],
  ["fr", "en", "l’allocation de rentrée scolaire", /^(the )?back-to-school allowance$/],
  ["en", "ro", "Probationary period", "Perioadă de probă"],
])("a label is looked up, %s to %s: %s", async (from, to, text, expected) => {
  expect(await say(text, { from, to })).toEqual(
    expected instanceof RegExp ? expect.stringMatching(expected) : expected,
  );
});

test.each([
  ["de", "en", "Unterschrift Mieter", /signature/i],
  ["de", "en", "Drehen Sie die Rändelschraube mit dem Innensechskantschlüssel fest.", /knurled screw.*Allen key/],
  ["fr", "en", "Débranchez l'appareil avant de le nettoyer.", /^Unplug the appliance/],
  ["en", "de", "Common side effects include drowsiness and sore throat.", /Schläfrigkeit und Halsschmerzen/],
  ["de", "fr", "Reinigen Sie jeden Monat das Flusensieb.", /filtre à peluches/],
])("a term in a sentence is suggested, %s to %s: %s", async (from, to, text, expected) => {
  expect(await say(text, { from, to })).toMatch(expected);
});

test.each([
  ["de", "Summe Verbindlichkeiten", "Total liabilities"],
  ["de", "Zanderfilet mit Petersilienkartoffeln und Gurkensalat", /pike-perch.* with parsley potatoes and cucumber/],
  ["fr", "Filet de bar, purée de panais et girolles", "Sea bass fillet, parsnip purée and chanterelles"],
  ["ro", "Ciorbă de burtă cu smântână și ardei iute", /^Tripe soup with sour cream and/],
])("a phrase without a verb keeps every word, from %s: %s", async (from, text, expected) => {
  expect(await say(text, { from })).toMatch(expected);
});

test("a term beside its abbreviation does not come out twice", async () => {
  expect(await say("Mehrwertsteuer (MwSt.)")).not.toBe("VAT (VAT)");
});

test("a compound is translated on a route through English too", async () => {
  expect(await say("Spendenquittungsvorlage", { to: "fr" })).toMatch(/reçu de don/);
});

test("a lone compound that is not listed is put together from its parts", async () => {
  expect(await say("Flusensiebdichtung")).toMatch(/^Fluff filter (gasket|seal)$/);
});

async function lastParagraphOf(paragraphs, options) {
  const input = file("page.txt", paragraphs.join("\n\n"));
  const output = file("translated.txt");
  await engine.translate({ device: "cpu", beam: 1, read: "auto", force: true, input, output, ...options });
  return readFileSync(output, "utf8").trim().split("\n").at(-1);
}

test("the document chooses the sense", async () => {
  const german = { from: "de", to: "en" };
  expect(await lastParagraphOf(["Darlehensvertrag", "Darlehensnehmer", "Tilgungsplan", "Sicherheit"], german)).toBe(
    "Collateral",
  );
  expect(await lastParagraphOf(["Netzstecker", "Ersatzteile", "Typenschild", "Sicherheit"], german)).toBe("Safety");
  const english = { from: "en", to: "de" };
  expect(await lastParagraphOf(["Toolbar", "Keyboard shortcut", "Clipboard", "History"], english)).toBe("Verlauf");
  expect(await lastParagraphOf(["The town was founded in the Middle Ages.", "History"], english)).toBe("Geschichte");
});

test("the user's glossary and memory win", async () => {
  const glossary = file("terms.csv", "de,en\nGehaltsabrechnung,wage slip\nFlusensieb,lint trap\n");
  expect(await say("Gehaltsabrechnung", { glossary })).toBe("Wage slip");
  expect(await say("Reinigen Sie jeden Monat das Flusensieb.", { glossary })).toContain("lint trap");
  const unit = '<tuv xml:lang="de"><seg>Gehaltsabrechnung</seg></tuv><tuv xml:lang="en"><seg>Pay advice</seg></tuv>';
  const memory = file("memory.tmx", `<tmx version="1.4"><header/><body><tu>${unit}</tu></body></tmx>`);
  expect(await say("Gehaltsabrechnung", { memory })).toBe("Pay advice");
});

test("the report counts the segments that it touched, and it can be turned off", async () => {
  const pdf = await pdfOf([line("Gehaltsabrechnung", 50, 500) + line("Der Hund schläft im Garten.", 50, 400)]);
  expect((await translate(pdf)).report.pages[0]).toMatchObject({ segments: 2, termbase: 1 });
  expect((await translate(pdf, { termbase: false })).report.pages[0].termbase).toBeUndefined();
  expect(await say("BULLETIN DE PAIE", { from: "fr", termbase: false })).not.toBe("PAYSLIP");
});

test("lines take their senses from a title, and a sense that nothing tells is flagged", async () => {
  const lineOf = async (options) =>
    (await engine.text({ device: "cpu", beam: 1, from: "de", to: "en", lines: ["Sicherheit"], ...options })).lines[0];
  expect(await lineOf({ title: "Darlehensvertrag" })).toMatchObject({ text: "Collateral", flags: [] });
  expect((await lineOf({})).flags).toContain("sense");
});

test.each([
  ["fr", "en", "Il faut tailler les haies avant la fin du mois de mars.", /\bhedges\b/],
  ["fr", "en", "Les riverains doivent élaguer leurs arbres chaque année.", /residents.*prune/i],
  ["de", "en", "Plakate klein", /posters?/i],
  ["en", "fr", "The tenant must not sublet the flat.", /sous-louer/],
])("the dictionary mends a guessed or copied word, %s to %s: %s", async (from, to, text, expected) => {
  expect(await say(text, { from, to })).toMatch(expected);
});

test("a name stays, though the dictionary has it", async () => {
  expect(await say("Für Rückfragen steht Ihnen Frau Schneider zur Verfügung.")).toContain("Schneider");
});

test("English capitals make no names of a heading's words, and a defined term keeps its capital", async () => {
  const french = { from: "en", to: "fr" };
  expect(await say("Supply Voltage Range", french)).not.toMatch(/Range/);
  expect(await say("The Customer shall pay the Supplier within thirty days.", french)).toMatch(/Client.*Fournisseur/);
  expect(await say("Please contact Mr Brown at Green Garden Ltd about this.", french)).toMatch(/Brown.*Green Garden/);
});

test.each([
  ["Kunde", "customer", "Der Kunde zahlt, und wir danken dem Kunden.", /client.*client/i],
  ["Kunde", "customer", "Kunden und Lieferanten", /^Clients/],
  ["personenbezogene Daten", "personal data", "Personenbezogene Daten werden gelöscht.", /^Personal information/],
])("a forbidden term is avoided in any form: %s, %s: %s", async (source, target, text, expected) => {
  const terms = [{ source, target, forbidden: true }];
  const glossary = file(`${target}.tbx`, writeTbx(terms, { from: "de", to: "en" }));
  expect(await say(text, { glossary })).toMatch(expected);
});
