import { expect, test } from "vitest";
import { useEngine } from "../support/engine.ts";

const { say, engine } = useEngine();

test.each([
  ["ABl. L 119 vom 4.5.2016, S. 1.", /^OJ L 119(,| of) 4\.5\.2016, p\. 1\.$/],
  ["Der Preis beträgt 1.234,56 €.", /^The price is .*1,234\.56/],
  ["(3) Die Behörde prüft den Antrag.", /^\(3\) The authority/i],
  ["1.234,56", /^1,234\.56$/],
  ["Gesamtbetrag", /^Total amount$/],
  ["Meine Wohnung hat eine Größe von ________ m².", /________ m²/],
  ["Menge", /^Quantity$/],
  ["Mieter und Mieterinnen zahlen die Kosten.", /tenants (are|pay) /i],
  ["Wir fragen Bürgerinnen & Bürger.", /^(?!.*citizens.*citizens).*citizens/i],
  ["Aufbau und Gliederung", /^(?!.*Aufbau)\w+ and \w+$/],
  ["Sehr geehrte Damen und Herren,", /^Dear Sir or Madam,$/],
  ["Sehr geehrte Frau Koch,", /^Dear Ms .*,$/],
  ["Das Lied heißt Калинка und trägt die № 60.", /Калинка.*№ 60/],
  ["Sabine Koch", /^Sabine Koch$/],
  ["Sehr geehrte Frau Fuchs,", /^Dear Ms Fuchs,$/],
  ["Liebe Frau Schneider,", /^Dear Ms Schneider,$/],
  ["Sehr geehrter Herr Präsident,", /^Dear Mr President,$/],
  ["Protokoll: Anna Fischer und Klaus Richter", /Anna Fischer and Klaus Richter$/],
  ["Petra Wolf, Hinter dem Tal 2, 54321 Konz", /^Petra Wolf, Hinter dem Tal 2, 54321 Konz$/],
  ["¹Der Verein hat einen Vorstand. ²Er hat keinen Sitz.", /^¹The .*\. ²(He|It) /],
  ["Die Lesung fand am 9. 9. 1999 statt.", /on 9\. 9\. 1999\.$/],
  ["** Der Preis gilt für fünf** Tage.", /^\*\* The price .*five\*\*/],
  ["Verwendungszweck:", /^Payment reference:$/],
  ["Der Hund schläft.[12] Die Katze trinkt.", /^The dog .*\. ?\[12\] The cat /],
  ["Versandkosten", /^Shipping/],
  ["ALLGEMEINE BESTIMMUNGEN", /^GENERAL PROVISIONS$/],
  [
    "Schreiben Sie an info@beispiel.de oder lesen Sie https://beispiel.de/hilfe/seite_1.",
    /info@beispiel\.de .* https:\/\/beispiel\.de\/hilfe\/seite_1\.$/,
  ],
  ["Das Zeichen 日本 bedeutet Japan.", /日本.* means Japan/],
  ["Der Buchstabe ⓐ steht im Kreis.", /letter ⓐ/],
  [
    "Muster GmbH | Bahnhofstraße 99 | 99199 Friedrichshafen",
    /^Muster GmbH \| Bahnhofstraße 99 \| 99199 Friedrichshafen$/,
  ],
  ["Rechnungsnummer: RE-2024-0017", /^Invoice number: RE-2024-0017$/],
  [
    "This sentence is written in English and stays the way it is.",
    /^This sentence is written in English and stays the way it is\.$/,
  ],
  ["Die Miete beträgt monatlich ________ EUR.", /^The rent is (?=.*\bEUR\b)[^_]* ________[^_]*$/],
  ["Ich, __________, geboren am ____, wohne in .........", /^I, __________, born on ____, live in \.{9}$/],
  ["Das Zimmer ist ……… m² groß.", /^The room [^…]* ……… m²/],
  ["Der Preis beträgt 1.200 Euro* pro Jahr.", /^The price is EUR 1,200\* per year\.$/],
  [
    "2019 haben wir 2.000€ durch unsere Mitglieder und 41.245,77€ aus Spenden erhalten.",
    /€2,000 .* €41,245\.77 [^€]*$/,
  ],
  ["", /^$/],
])("%s", async (source, expected) => {
  expect(await say(source)).toMatch(expected);
});

test.each([
  ["vous recevez une aide en ligne ;", /^you .*\w;$/],
  ["17100 SAINTES", /^17100 SAINTES$/],
  ["Prestations diverses : ex. coiffure, ménage ;", /: (e\.g\.|for example)/],
])("French: %s", async (source, expected) => {
  expect(await say(source, { from: "fr" })).toMatch(expected);
});

test("a hyphenated No is a number", async () => {
  expect(await say("Order-No", { from: "en", to: "fr" })).toMatch(/numéro|n°/i);
});

test("no item of a long enumeration is skipped", async () => {
  const source =
    "Belgien, Bulgarien, Dänemark, Estland, Finnland, Frankreich, Griechenland, Irland, Italien, Kroatien, Lettland, Litauen, Luxemburg, Malta, Österreich, Polen, Portugal, Rumänien, Schweden, Slowakei, Slowenien, Spanien, Tschechien, Ungarn";
  const target = await say(`Wir liefern nach ${source} und Zypern.`);
  expect(target).toMatch(
    /^We .* Belgium, Bulgaria, Denmark, Estonia, Finland, France, Greece, .*, Hungary,? and Cyprus\.$/,
  );
  expect(target.replace(", and", "").split(", ")).toHaveLength(source.split(", ").length);
});

test("an enumeration that is too long for one pass keeps each item once", async () => {
  const names = new Intl.DisplayNames("de", { type: "region", fallback: "none" });
  const codes = [..."BCDEFG"].flatMap((first) => [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].map((second) => first + second));
  const countries = [...new Set(codes.map((code) => names.of(code)))].filter((name) => /^\p{L}+$/u.test(name ?? " "));
  const items = (await say(`${countries.join(", ")}.`)).split(", ");
  expect(countries.length).toBeGreaterThan(55);
  expect(items.length - new Set(items).size).toBe(0);
  expect(items.length).toBeGreaterThanOrEqual(countries.length - 1);
});

test("more than eight figures all arrive, in order", async () => {
  const figures = Array.from({ length: 11 }, (_, index) => `${index + 1},${index + 2}5`);
  const target = await say(`Die Werte sind ${figures.map((figure) => `${figure} Meter`).join(" und dann ")}.`);
  expect(target.match(/\d+\.\d+/g)).toEqual(figures.map((figure) => figure.replace(",", ".")));
});

test("a sentence too long for the model loses no clause", async () => {
  const nouns = {
    Hund: "dog",
    Lehrer: "teacher",
    Arzt: "doctor",
    Präsident: "president",
    Richter: "judge",
    König: "king",
    Vater: "father",
    Bruder: "brother",
  };
  const clauses = Object.keys(nouns).map(
    (noun) => `der ${noun} geht jeden Morgen nach dem Frühstück langsam durch die Stadt zum alten Bahnhof`,
  );
  const target = await say(`Wir wissen: ${clauses.join("; ")}.`);
  for (const noun of Object.values(nouns)) expect(target.toLowerCase()).toContain(noun);
});

test("pairs without English go through it", async () => {
  expect(await say("Der Hund kostet 1.234,50 Euro.", { to: "fr" })).toMatch(/^Le chien coûte 1\u00a0234,50/);
});

test.each([
  ["de", "Die Kinder spielen heute im Garten."],
  ["fr", "Les enfants jouent dans le jardin."],
  ["ro", "Copiii se joacă astăzi în grădină."],
])("%s is detected", async (language, text) => {
  const { from, lines } = await engine.text({ to: "en", device: "cpu", beam: 1, lines: [text] });
  expect([from, lines[0].text]).toEqual([language, expect.stringMatching(/(children|kids).*garden/i)]);
});

test("a language without a model is named", async () => {
  await expect(
    say("De kinderen spelen vandaag in de tuin omdat het mooi weer is.", { from: undefined }),
  ).rejects.toThrow("seems to be Dutch");
});
