import { expect, test } from "vitest";
import { splitFields } from "../../main/engines/neural/guards/fields.ts";
import { withGenders } from "../../main/engines/neural/guards/gender.ts";
import { substituted } from "../../main/engines/neural/guards/substitution.ts";
import { pastOf, pluralOf, presentParticipleOf } from "../../main/language/english-forms.ts";
import { compileDictionary, Dictionary } from "../../main/resources/termbase/dictionary.ts";
import { readingsOf } from "../../main/resources/termbase/forms.ts";
import { range } from "../../main/support/lists.ts";

const table = (rows, isRough = false) => ({ text: `fr\tclass\ten\n${rows.join("\n")}`, name: "a.tsv", isRough });
const dictionaryOf = (...tables) => new Dictionary("fr", "en", () => Buffer.from(compileDictionary(tables, "fr")));

test("every word of a dictionary is found, whatever its size, and no other", () => {
  for (const size of [1, 2, 3, 50]) {
    const words = range(size).map((at) => `${"éaZ"[at % 3]}${((at * 7919) % 1000).toString(36)}`);
    const dictionary = dictionaryOf(table(words.map((word) => `${word}\tn\t${word}!`)));
    for (const word of words) expect(dictionary.lookUp(word)).toMatchObject([{ translations: [`${word}!`] }]);
    for (const word of ["", "a", "zzzz"]) expect(dictionary.lookUp(word)).toEqual([]);
  }
});

test("an earlier table's translation comes first, and a later one adds its gender", () => {
  const dictionary = dictionaryOf(table(["pile\tn\tbattery"]), table(["pile\tnf\tstack, battery"], true));
  expect(dictionary.lookUp("PILE")).toEqual([
    { word: "pile", wordClass: "n", gender: "f", translations: ["battery", "stack"], isRough: false },
  ]);
  expect(() => compileDictionary([table(["pile\tnoun\tbattery"])], "fr")).toThrow("a.tsv:2");
});

test.each([
  ["fr", "haies", "haie", "plural"],
  ["fr", "élaguées", "élaguer", "past"],
  ["fr", "ETANCHEITE", "étanchéité", "plain"],
  ["de", "Schläuche", "Schlauch", "plural"],
  ["de", "triftigem", "triftig", "plain"],
  ["en", "unplugged", "unplug", "past"],
])("a form leads to its headword: %s %s", (from, form, word, kind) => {
  const dictionary = Dictionary.for(from, from === "en" ? "de" : "en");
  expect(readingsOf(form, dictionary)[0]).toMatchObject({ word, form: kind });
});

test("English words get their endings", () => {
  expect(["bite", "submit", "offer", "dry", "switch off"].map(pastOf)).toEqual([
    "bitten",
    "submitted",
    "offered",
    "dried",
    "switched off",
  ]);
  expect(["prune", "agree", "stop", "be liable"].map(presentParticipleOf)).toEqual([
    "pruning",
    "agreeing",
    "stopping",
    "being liable",
  ]);
  expect(["field of action", "battery", "wiring"].map(pluralOf)).toEqual(["fields of action", "batteries", "wiring"]);
});

/** Each word translates the source character at its own place among the words, unless `sources` says otherwise. */
const draftOf = (text, sources = {}) => ({
  text,
  flags: [],
  links: [...text.matchAll(/\p{L}+/gu)].map(({ 0: word, index }, at) => ({
    start: index,
    end: index + word.length,
    sources: [{ at: sources[word] ?? at, weight: 1 }],
  })),
});
const termAt = (start, target, more = {}) => ({ start, end: start + 1, source: "", target, ...more });

test("a term takes the place of its words in an English draft, and the article follows", () => {
  expect(substituted(draftOf("Use a gull here."), [termAt(2, "oyster")]).draft.text).toBe("Use an oyster here.");
  expect(substituted(draftOf("Rivers engulfed it."), [termAt(0, "resident", { form: "plural" })]).draft.text).toBe(
    "Residents engulfed it.",
  );
  expect(substituted(draftOf("They engulfed it."), [termAt(1, "prune", { isVerb: true })]).left).toHaveLength(1);
  expect(substituted(draftOf("Pick the waste up.", { up: 0 }), [termAt(0, "collect")]).left).toHaveLength(1);
});

test.each([
  ["Réservé à une usage interne", "usage interne", "Réservé à un usage interne"],
  ["Le buse du vanne", "buse", "La buse du vanne"],
  ["Ouvrez le couvercle du cuve", "cuve", "Ouvrez le couvercle de la cuve"],
  ["Vérifiez son adresse", "adresse", "Vérifiez son adresse"],
])("a French determiner agrees with a suggested noun: %s", (text, term, expected) => {
  expect(withGenders(draftOf(text), [term], Dictionary.for("fr", "de")).text).toBe(expected);
});

test("the embedded model gets headings and long sentences in parts", () => {
  const partsOf = (text) => splitFields(text, () => false, true)?.map(({ start, end }) => text.slice(start, end));
  expect(partsOf("Delivery – We ship on Mondays.")).toEqual(["Delivery", "–", "We ship on Mondays."]);
  expect(partsOf("Please note the following: we close early.")).toHaveLength(2);
  for (const whole of ["Open 9 – 12 daily", "It was – as ever – late.", "He wrote “Note: late” on it."])
    expect(partsOf(whole)).toBeUndefined();
  const clause =
    "the buyer pays for all of the goods that were ordered for the shops of the firm in the north of the country in the month before the one in which they came";
  expect(partsOf(`${clause}, and ${clause}.`)).toEqual([`${clause},`, `and ${clause}.`]);
});
