import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { numberMarksOf } from "../../main/language/number-marks.ts";
import { LANGUAGES } from "../../shared/languages.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { unless } from "../support/needs.ts";

const file = scratch();

test.each([
  ["is", ",", "."],
  ["sq", ",", "\u00a0"],
  ["mk", ",", "."],
  ["be", ",", "\u00a0"],
  ["ga", ".", ","],
  ["mt", ".", ","],
  ["de-CH", ".", "'"],
  ["sr-Latn-RS", ",", "."],
  ["es-419", ".", ","],
])("%s writes %s before decimals", (locale, decimal, thousands) => {
  expect(numberMarksOf(locale)).toEqual({ decimal, thousands });
});

test.skipIf(unless(Number.parseInt(process.versions.cldr, 10) >= 48, "a Node with CLDR 48 or later"))(
  "every language has the marks that a full ICU gives it",
  () => {
    for (const language of Object.keys(LANGUAGES)) {
      const { decimal, thousands } = numberMarksOf(language);
      const written = new Intl.NumberFormat(language, { numberingSystem: "latn" }).format(54321.5);
      expect([language, written.replace("\u202f", "\u00a0")]).toEqual([language, `54${thousands}321${decimal}5`]);
    }
  },
);

test("figures come out right where the host's ICU answers in English for every language", () => {
  const trimmed = file(
    "trimmed-icu.mjs",
    'Intl.NumberFormat = class extends Intl.NumberFormat { constructor(_, options) { super("en", options); } };',
  );
  const { stdout } = interline(["text", "--from", "de", "--to", "en"], {
    input: "Das Paket wiegt 1,250 kg und kostet 1.250 Euro.\n",
    env: { NODE_OPTIONS: `--import=${pathToFileURL(trimmed)}` },
  });
  expect(stdout).toMatch(/1\.250 kg.*1,250/);
});
