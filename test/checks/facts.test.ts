import fc from "fast-check";
import { expect, test } from "vitest";
import { problemsOf } from "../../main/checks/problems.ts";
import { codesIn } from "../../main/language/facts/codes.ts";
import { figuresIn } from "../../main/language/facts/find.ts";
import { inWords } from "../../main/language/facts/number-words.ts";
import { writeFact } from "../../main/language/facts/write.ts";

function problems(direction, source, target, known = {}) {
  const [from, to] = direction.split("-");
  const all = problemsOf({ source, target, labels: {}, status: "edited" }, { pair: { from, to }, flags: [], ...known });
  return all.filter(({ grade }) => grade !== "note");
}

// Each row has a right translation and a wrong one.
test.each([
  ["figures", "de-en", "Der Saldo ist -80,50 €.", "The balance is -€80.50.", "The balance is €80.50."],
  ["figures", "de-en", "Es kostet 5 €.", "It costs five euros.", "It costs €50."],
  ["figures", "de-en", "Es kostet 5 €.", "It costs EUR 5.", "It costs $5."],
  ["figures", "fr-en", "Il coûte 900 $.", "It costs $900.", "It costs USD 900."],
  ["figures", "de-en", "Es kamen 10.000 Gäste.", "10,000 guests came.", "10.000 guests came."],
  ["figures", "en-de", "It cost $2 billion.", "Es kostete 2 Mrd. Dollar.", "Es kostete 2 Billionen Dollar."],
  ["figures", "en-fr", "The loss was £4.5m.", "La perte était de 4,5 M£.", "La perte était de 4,5 £."],
  ["figures", "de-en", "Es sind 2 bis 3 Millionen.", "They are 2 million to 3 million.", "They are 3 to 2 million."],
  ["figures", "de-en", "Nehmen Sie 5 mg in 20 ml.", "Take 5 milligrams in 20 ml.", "Take 20 mg in 5 ml."],
  ["figures", "de-en", "Er zahlt 30 € und sie 40 €.", "He pays €30 and she €40.", "He pays €40 and she €30."],
  ["figures", "en-de", "Add 2¼ cups.", "2 1/4 Tassen zugeben.", "21,4 Tassen zugeben."],
  ["figures", "de-en", "Es sind 0,8 ‰.", "It is 0.8 per mille.", "It is 0.8%."],
  ["figures", "de-en", "Die Toleranz ist ±2 mm.", "The tolerance is ±2 mm.", "The tolerance is 2 mm."],
  ["figures", "de-en", "Es dauert 14 Tage.", "It takes 14 days.", "It takes 14 weeks."],
  ["figures", "en-de", "It is 50 feet high.", "Es ist 15 Meter hoch.", "Es ist 50 Meter hoch."],
  ["figures", "en-de", "She is forty-seven.", "Sie ist siebenundvierzig.", "Sie ist vierundsiebzig."],
  ["figures", "fr-en", "Il y a soixante-quinze places.", "There are 75 seats.", "There are sixty-five seats."],
  ["figures", "ro-en", "Sunt două sute de locuri.", "There are 200 seats.", "There are two thousand seats."],
  ["figures", "de-en", "Er kam am 4.5.2016 an.", "He arrived on 4 May 2016.", "He arrived on 4 June 2016."],
  [
    "figures",
    "de-en",
    "Die Rechnung über 90 € kam.",
    "The invoice for €90 came.",
    "The invoice of more than €90 came.",
  ],
  ["figures", "en-de", "We close at 7:15 pm.", "Wir schließen um 19.15 Uhr.", "Wir schließen um 7:15 Uhr."],
  ["figures", "en-de", "We close at 7 pm.", "Wir schließen um 7 Uhr abends.", "Wir schließen um 7 Uhr."],
  ["figures", "de-en", "Es beginnt um halb vier.", "It starts at 3:30.", "It starts at half past four."],
  ["figures", "fr-en", "Ouvert de 9h à 17h30.", "Open from 9 a.m. to 5:30 p.m.", "Open from 9 a.m. to 5:30 a.m."],
  ["figures", "de-en", "Offen von 14 bis 16 Uhr.", "Open from 2 to 4 p.m.", "Open from 2 to 4 a.m."],
  ["code", "de-en", "BIC: GENODEFF", "BIC: GENODEFF", "BIC: GENOTYPE"],
  ["code", "de-en", "Öffnen Sie Bericht-2.odt.", "Open Bericht-2.odt.", "Open Report-2.odt."],
  [
    "code",
    "fr-en",
    "Voir exemple.fr/aide/prix ici.",
    "See exemple.fr/aide/prix here.",
    "See exemple.fr/help/prix here.",
  ],
  ["code", "de-en", "Es bildet sich H₂SO₄.", "H₂SO₄ is formed.", "H₂ SO is formed₄."],
  [
    "name",
    "de-en",
    "Gestern rief Oluwa Schuster an.",
    "Oluwa Schuster called yesterday.",
    "Oluwa Cobbler called yesterday.",
  ],
  ["name", "fr-en", "Signé par Idriss Boulanger.", "Signed by Idriss Boulanger.", "Signed by Idriss Baker."],
  ["name", "en-de", "Ask Priya Baker first.", "Fragen Sie erst Priya Baker.", "Fragen Sie erst Priya Bäcker."],
  ["name", "de-en", "Nachname: Vogel", "Surname: Vogel", "Surname: Bird"],
  ["name", "fr-en", "7 avenue du Moulin", "7 avenue du Moulin", "7 Mill Avenue"],
  ["negation", "de-en", "Das ist nicht möglich.", "That is impossible.", "That is possible."],
  ["negation", "de-en", "Das ist erlaubt.", "That is allowed.", "That is not allowed."],
  ["negation", "de-en", "Bestell-Nr", "Order No", "No order"],
  ["negation", "en-de", "We disapprove of it.", "Wir lehnen es ab.", "Wir billigen es."],
  ["negation", "fr-en", "Le lait est déstabilisé.", "The milk is destabilised.", "The milk is stabilised."],
  ["placeholder", "de-en", "Ein ‹1›Wort‹/1›", "A ‹1›word‹/1›", "A ‹1›word‹/1› ‹/1"],
  ["formatting", "de-en", "Ein ‹1›Wort‹/1›", "A ‹1›word‹/1›", "A ‹1›‹/1›word"],
  ["formatting", "de-en", "Ein ‹1›Wort‹/1›", "A ‹1›word‹/1›", "A ‹/1›word‹1›"],
])("%s, %s: %s", (check, direction, source, right, wrong) => {
  expect(problems(direction, source, right)).toEqual([]);
  expect(problems(direction, source, wrong).map((problem) => problem.check)).toEqual([check]);
});

test.each([
  ["de-en", "Gestern hat Maria Brot gekauft.", "Maria bought bread yesterday."],
  ["de-en", "Öffnen Sie Ihr Microsoft Konto.", "Open your Microsoft account."],
  ["de-en", "Summe Sachanlagen", "Total tangible assets"],
  ["de-en", "Das sagte Wladimir Putin.", "Vladimir Putin said so."],
  ["de-en", "80331 München", "80331 Munich"],
  ["en-de", "The European Union signed the Paris Agreement.", "Die EU unterzeichnete das Übereinkommen von Paris."],
  ["de-en", "Es gilt die Richtlinie 95/46/EG.", "Directive 95/46/EC applies."],
  ["de-en", "Sie lebt in einer 3-Zimmer-Wohnung.", "She lives in a three-room flat."],
  ["fr-en", "La visite dure 2h.", "The tour takes two hours."],
  ["de-en", "Er ist nicht nur klug.", "He is clever too."],
])("%s: nothing is wrong with “%s” as “%s”", (direction, source, target) => {
  expect(problems(direction, source, target)).toEqual([]);
});

test("a problem names its words on both sides", () => {
  expect(problems("de-en", "Es kostet 5 € netto.", "It costs €50 net.")).toMatchObject([
    { text: "“5 €” has become “€50”", sourceWords: ["5 €"], words: ["€50"] },
  ]);
});

test("a formula is one code with its subscripts, and a footnote mark in brackets is none", () => {
  const codes = codesIn("Ca(OH)₂ und NH\ufffc\ufffc nach der Richtlinie (\ufffc), EU(\ufffc);", "de");
  expect(codes.map(({ text }) => text)).toEqual(["Ca(OH)₂", "NH\ufffc\ufffc"]);
});

const LANGUAGES = ["de", "en", "fr", "ro"];

test("a number in words is read back", () => {
  const property = fc.property(
    fc.constantFrom(...LANGUAGES),
    fc.integer({ min: 2, max: 9_999_999 }),
    (language, value) => {
      expect(figuresIn(inWords(value, language), language).map((fact) => fact.value)).toEqual([value]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});

test("an amount that is written by rule keeps its sign, its value and its unit", () => {
  const language = fc.constantFrom(...LANGUAGES);
  const unit = fc.constantFrom("€", "CHF", "kg", "%", "‰", "°C");
  const property = fc.property(
    language,
    language,
    fc.integer({ min: -2e9, max: 2e9 }),
    unit,
    (from, to, cents, symbol) => {
      const text = `${(cents / 100).toLocaleString(from).replace(/\s/g, " ")} ${symbol}`;
      const [fact] = figuresIn(text, from);
      const [written] = figuresIn(writeFact(fact, { from, to }).replace(/\s/g, " "), to);
      expect(written).toMatchObject({
        value: Math.abs(cents) / 100,
        sign: cents < 0 ? "-" : undefined,
        units: fact.units,
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 600 });
});
