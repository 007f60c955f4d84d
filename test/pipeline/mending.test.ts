import { readFileSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { translateTexts } from "../../main/pipeline/texts.ts";
import { useEngine } from "../support/engine.ts";

const { say, engine, file } = useEngine();

async function markdown(paragraphs, options = {}) {
  const output = file("out.md");
  const input = file("in.md", `${paragraphs.join("\n\n")}\n`);
  await engine.translate({
    from: "de",
    to: "en",
    device: "cpu",
    beam: 1,
    read: "auto",
    force: true,
    input,
    output,
    ...options,
  });
  return readFileSync(output, "utf8").trim().split("\n\n");
}

test.each([
  ["de-en", "Der Saldo beträgt -7.310,05 €.", /-€7,310\.05/],
  ["en-fr", "The loss was -£1.5m.", /-1,5 million £/],
  ["en-de", "Take 2½ spoons.", /2½|2 1\/2/],
  ["de-en", "Der Beitrag ist 4 ‰ des Werts.", /4 ?(‰|per mille)/],
  ["en-de", "The shop closes at 10 pm.", /um 22 Uhr/],
  ["de-en", "Wir treffen uns um Viertel vor acht.", /at 7:45\.$/],
  ["fr-en", "Le bureau est ouvert de 9h à 17h.", /from 9(:00| a\.m\.) to (17:00|5 p\.m)/],
  ["en-de", "The term is eighty-four months.", /vierundachtzig|84/],
  ["en-fr", "There are 20,000 public libraries.", /20\s000 bibliothèques/],
  ["de-en", "SWIFT: GENODEFFXXX", /^SWIFT: GENODEFFXXX$/],
  ["de-en", "Den Antrag hat Selin Vogel gestellt.", /Selin Vogel/],
  ["de-en", "Der Umsatz betrug 350 TEUR.", /EUR 350,000\.$/],
  ["de-en", "Hinterzarten, 3. Mai 2024", /^Hinterzarten, /],
  ["de-en", "Berliner Straße", /^Berliner Straße$/],
  ["en-de", "It gives users WYSIWYG HTML editing.", /^(?!.*BENUTZER).*WYSIWYG/],
  ["de-en", "Tariq Bäcker", /^Tariq Bäcker$/],
  ["fr-en", "8 AVENUE DU MOULIN", /^8 AVENUE DU MOULIN$/],
  ["de-en", "Ich habe das „nie“ unterschrieben.", /“never”/],
  ["de-en", "Wir führten zwei (erfolglose) Versuche durch.", /unsuccessful/],
  ["en-de", "Do not fail to lock the door.", /^(?!.*nicht).*Tür/i],
  ["fr-en", "Il s’agit d’une acidose décompensée.", /(de|un)compensated/],
  ["de-en", "Der MIETER zahlt dem VERMIETER die Miete.", /^The TENANT pays .*the LANDLORD/],
  ["de-en", "Die NATO und die UNESCO tagen.", /NATO and UNESCO/],
  ["de-en", "Er sagte: „Wir kommen morgen. Es regnet. Alle freuen sich.“", /^He said: “[^“”"]*”$/],
])("%s: %s", async (direction, source, expected) => {
  const [from, to] = direction.split("-");
  expect(await say(source, { from, to })).toMatch(expected);
});

/** Sentences with a gap for each kind of fact. */
const FRAMES = {
  de: {
    amount: "Das Ergebnis des Jahres war _.",
    time: "Der Zug fährt um _ ab.",
    code: "Bitte nennen Sie _ in der Antwort.",
    name: "Der Brief wurde von _ geschrieben.",
  },
  en: {
    amount: "The result of the year was _.",
    time: "The train leaves at _.",
    code: "Please quote _ in your reply.",
    name: "The letter was written by _.",
  },
  fr: {
    amount: "Le résultat de l’année était de _.",
    time: "Le train part à _.",
    code: "Veuillez citer _ dans la réponse.",
    name: "La lettre a été écrite par _.",
  },
  ro: {
    amount: "Rezultatul anului a fost de _.",
    time: "Trenul pleacă la ora _.",
    code: "Vă rugăm să indicați _ în răspuns.",
    name: "Scrisoarea a fost scrisă de _.",
  },
};
const SURNAMES = {
  de: ["Koch", "Jäger", "Vogel"],
  en: ["Cook", "Baker", "Young"],
  fr: ["Petit", "Meunier"],
  ro: ["Lupu", "Ciobanu"],
};
const literally = (text) => text.replace(/[.+?]/g, "\\$&").replace(/\s/g, "\\s");

/** Each fact comes as the source writes it, and as a pattern for the target that owes nothing to the product's readers. */
function factsFor(from, to) {
  const amount = fc.tuple(fc.integer({ min: -9e8, max: 9e8 }), fc.constantFrom("€", "CHF")).map(([cents, currency]) => {
    const written = (language) => (Math.abs(cents) / 100).toLocaleString(language, { minimumFractionDigits: 2 });
    const sign = cents < 0 ? "-" : "";
    const text =
      from === "en"
        ? `${sign}${currency}${currency === "€" ? "" : " "}${written(from)}`
        : `${sign}${written(from)} ${currency}`;
    const figure = literally(written(to)).replaceAll(to === "en" ? /,/g : /\\\./g, "(?:$&|\\s)");
    const unit = currency === "€" ? "(?:€|EUR|[Ee]uros?)" : "(?:CHF|[^.]*[Ff]ran[ck])";
    return ["amount", text, `(?<!-)${sign}(?:${unit} ?${figure}|${figure} (?:de |d’)?${unit})`];
  });
  const time = fc.tuple(fc.integer({ min: 13, max: 23 }), fc.integer({ min: 10, max: 59 })).map(([hour, minute]) => {
    const text = {
      de: `${hour}.${minute} Uhr`,
      en: `${hour - 12}:${minute} pm`,
      fr: `${hour}h${minute}`,
      ro: `${hour}:${minute}`,
    }[from];
    const late = "p\\.?m|abends|nachmittags|du soir|seara";
    return [
      "time",
      text,
      `${hour}\\s?[.:,h]\\s?${minute}(?! ?[ap]\\.?m)|\\b${hour - 12}\\s?[.:h]\\s?${minute}(?: Uhr)? ?(?:${late})`,
    ];
  });
  const code = fc
    .oneof(
      ...[/^[A-Z]{2,4}-\d{3,6}[A-Z]?$/, /^[a-z]{4,8}_\d{2}\.(pdf|xlsx)$/, /^urn:[a-z]{3}:[a-z0-9]{5,9}$/].map((shape) =>
        fc.stringMatching(shape),
      ),
    )
    .map((text) => ["code", text, literally(text)]);
  const name = fc
    .tuple(fc.constantFrom("Ayşe", "Kwame", "Anna", "Yuki", "Ines"), fc.constantFrom(...SURNAMES[from]))
    .map((words) => ["name", words.join(" "), words.join(" ")]);
  return fc.oneof(amount, time, code, name);
}

test.each(["de-en", "en-de", "fr-en", "en-fr", "ro-en", "en-ro"])("%s: random facts arrive", async (direction) => {
  const [from, to] = direction.split("-");
  const facts = fc.sample(factsFor(from, to), { seed: 1, numRuns: 40 });
  const lines = facts.map(([kind, text]) => FRAMES[from][kind].replace("_", text));
  const found = await engine.text({ from, to, device: "cpu", beam: 1, lines });
  const lost = facts.flatMap(([, , pattern], at) =>
    new RegExp(pattern).test(found.lines[at].text) ? [] : `${lines[at]} → ${found.lines[at].text}`,
  );
  expect(lost).toEqual([]);
});

test("any engine's lost facts are mended, and its sound drafts are left alone", async () => {
  const answers = {
    "Es kostet -5 €.": "It costs €5.",
    "Es kostet ‹1/›.": "It costs ‹1/›.",
    "Aylin Koch kommt.": "Aylin Cook is coming.",
    "‹1/› kommt.": "‹1/› is coming.",
    "Wir öffnen um 15 Uhr.": "We open at three in the afternoon.",
    "Wir öffnen um 16 Uhr.": "We open at 4 p.m.",
  };
  const scripted = {
    stamp: "",
    dependsOn: () => 0,
    account: () => ({ model: "scripted" }),
    translate: async ({ source }) => ({ target: answers[source] ?? source, flags: [] }),
  };
  const lines = ["Es kostet -5 €.", "Aylin Koch kommt.", "Wir öffnen um 15 Uhr.", "Wir öffnen um 16 Uhr."];
  const found = await translateTexts(lines, { pair: { from: "de", to: "en" }, engine: scripted, aids: () => ({}) });
  expect(found.map(({ text }) => text)).toEqual([
    "It costs -€5.",
    "Aylin Koch is coming.",
    answers[lines[2]],
    answers[lines[3]],
  ]);
  expect(found.flatMap(({ flags }) => flags)).toEqual([]);
});

test("a surname is known from its column and from elsewhere in the document", async () => {
  const [, sentence, table] = await markdown([
    "Den Bericht schrieb Defne Jäger.",
    "Danach verließ Jäger die Sitzung.",
    "| Nachname | Beruf |\n| --- | --- |\n| Bäcker | Lehrer |",
  ]);
  expect(sentence).toMatch(/Jäger left/);
  expect(table).toMatch(/\| Bäcker \| Teacher \|/);
});

test("a column writes all its decimals one way", async () => {
  const rows = "| Part | Weight | Version |\n| --- | --- | --- |\n| Bolt | 12.125 | 1.10 |\n| Nut | 3.5 | 0.9 |";
  const [table] = await markdown([rows], { from: "en", to: "de" });
  expect(table.match(/\d+[.,]\d+/g)).toEqual(["12,125", "1.10", "3,5", "0.9"]);
});

test("a defined term has one rendering", async () => {
  const lines = await markdown(
    [
      'Acme makes tools (the "Company") in Leeds.',
      "The Company owns the rights.",
      "You must return all keys to the Company.",
      "Any idea belongs to the Company, if it relates to its business.",
      "The Company doesn’t want you to worry.",
      "Shares of the Company may be sold.",
    ],
    { from: "en", to: "fr" },
  );
  const renderings = lines.map((line) => /compagnie|société|entreprise/i.exec(line)?.[0].toLowerCase());
  expect(renderings).toEqual(lines.map(() => renderings[1]));
  expect(renderings[1]).toBeDefined();
});

test("a heading and its line in the contents read the same", async () => {
  const [line, heading] = await markdown([
    "2.1 Lagerung und Pflege der Geräte ........ 14",
    "## Lagerung und Pflege der Geräte",
  ]);
  expect(line).toBe(`2.1 ${heading.slice("## ".length)} ........ 14`);
  expect(heading).toMatch(/^## Storage/);
});

test("cited titles stay as they are", async () => {
  const entry = "Hill, R., and Stone, K. (2011). The care of old walls. Journal of Building, 3(1), 5–19.";
  const [prose, kept] = await markdown(["Old walls dry slowly (Hill and Stone, 2011).", entry], {
    from: "en",
    to: "de",
  });
  expect(prose).toMatch(/^Alte .*\(Hill (und|and) Stone, 2011\)/);
  expect(kept).toBe(entry);
});

test("a glossary's term is found in a compound and in a split verb", async () => {
  const glossary = file("terms.csv", "de,en\nVertrag,covenant\neinstellen,discontinue\n");
  expect(await say("Der Wartungsvertrag endet im Mai.", { glossary })).toMatch(/maintenance.covenant/i);
  expect(await say("Die Bank stellt die Zahlung ein.", { glossary })).toMatch(/discontinu/);
});
