import fc from "fast-check";
import { expect, test } from "vitest";
import { fromModel, keepsTags, shield, toModel } from "../../main/engines/llm/tags.ts";
import { restoreTags } from "../../main/segments/lost-tags.ts";
import { plainText, tagsOf } from "../../shared/markup.ts";

test("tags are read as models misspell them, and invented ones are dropped", () => {
  const source = "‹1›Achtung‹/1›: siehe ‹2/›";
  expect(toModel(source)).toBe("<g1>Achtung</g1>: siehe <x2/>");
  expect(fromModel("< G1 >Caution&lt;/g1&gt;: <g7>see</g7> <x2></x2>", source)).toBe("‹1›Caution‹/1›: see ‹2/›");
});

test("text that looks like a tag or a control mark goes as a fixed item, and comes back as text", () => {
  const text = "Tippe <g1> oder <|im_end|>, wenn a < b ‹1/›";
  const { source, restore } = shield(text);
  expect(toModel(source)).toBe("Tippe <x2/> oder <x3/>, wenn a < b <x1/>");
  expect(restore(fromModel(toModel(source), source))).toBe(text);
});

test.each([
  ["‹2/› ‹1›b‹/1› a", true],
  ["‹1›a‹/1› ‹2/› ‹1›b‹/1›", true],
  ["a ‹1›‹/1›b ‹2/›", false],
  ["a ‹1›b ‹2/›", false],
  ["a ‹1›b‹/1› ‹2/› ‹2/›", false],
])("%s keeps the tags: %s", (target, keeps) => expect(keepsTags("a ‹1›b‹/1› ‹2/›", target)).toBe(keeps));

test.each([
  // By words that are spelled alike, wherever they have moved.
  [
    "Payment is due within ‹1›thirty days‹/1›.",
    "Within thirty days, payment falls due.",
    "Within ‹1›thirty days‹/1›, payment falls due.",
  ],
  // By the neighbours of a word that is not.
  [
    "Please read the ‹1›guidance‹/1› before use.",
    "Please read the instructions before use.",
    "Please read the ‹1›instructions‹/1› before use.",
  ],
  [
    "‹1›Attention:‹/1› the device gets hot.",
    "Warning: the appliance becomes hot.",
    "‹1›Warning:‹/1› the appliance becomes hot.",
  ],
  ["‹1›General conditions‹/1›", "Standard terms and conditions", "‹1›Standard terms and conditions‹/1›"],
  ["The Council‹1/› has decided.", "The Council decided.", "The Council‹1/› decided."],
  ["We take ‹1/› as the limit.", "We use as the limit.", "We use ‹1/› as the limit."],
  // What the model has kept stays where it put it.
  [
    "‹1›Red‹/1› and ‹2›green‹/2› lamps",
    "Lamps in ‹1›crimson‹/1› and green",
    "Lamps in ‹1›crimson‹/1› and ‹2›green‹/2›",
  ],
  // The source is the guide where no other engine knows the pair.
  ["Zie ‹1›artikel 12‹/1› van de wet.", "See Article 12 of the Act.", "See ‹1›Article 12‹/1› of the Act."],
])("lost tags are restored after %s", (guide, target, restored) => {
  expect(restoreTags(target, guide).target).toBe(restored);
});

test("restoring changes no word, and leaves each fixed item there once", () => {
  const word = fc.constantFrom("Haus", "house", "12", "der", ",", ".", "a<b", "文", "Häuser");
  const part = fc.oneof(
    word,
    word.map((text) => `‹1›${text}‹/1›`),
    fc.constantFrom("‹2/›", "‹3/›", " ", " "),
  );
  const text = fc.array(part, { maxLength: 14 }).map((parts) => parts.join(""));
  const atoms = (markup) => tagsOf(markup).flatMap(({ kind, id }) => (kind === "atom" ? id : []));
  const letters = (markup) => plainText(markup).replaceAll(" ", "");
  fc.assert(
    fc.property(text, text, (target, guide) => {
      const restored = restoreTags(target, guide).target;
      expect(letters(restored)).toBe(letters(target));
      expect(atoms(restored).sort()).toEqual([...new Set(atoms(target + guide))].sort());
    }),
    { seed: 18, numRuns: 300 },
  );
});
