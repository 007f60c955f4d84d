import { readFileSync } from "node:fs";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { languageTable, PAGE, TABLE } from "../../build/language-table.ts";
import { addModel } from "../../main/engines/models/add.ts";
import { CATALOGUE, offerNamed } from "../../main/engines/models/catalogue.ts";
import { EMBEDDED } from "../../main/engines/models/installed.ts";
import { findRoute, offersFor, reachableLanguages } from "../../main/engines/models/routes.ts";
import { NeuralEngines } from "../../main/engines/neural/neural-engines.ts";
import { announcement } from "../../main/jobs/translate/announcement.ts";
import { LANGUAGES, pairOf, parseLocale } from "../../shared/languages.ts";
import { scratch, textWith } from "../support/engine.ts";
import { tiny } from "./tiny-hub.ts";

const file = scratch();
const pair = (text) => pairOf(...text.split("-"));

test.each([
  ["de-en", ["opus-mt-de-en", "m2m100_418M"], ["opus-mt-de-en"]],
  ["de-en", ["m2m100_418M"], ["embedded"]],
  ["de-fr", ["opus-mt-de-en"], ["opus-mt-de-en", "embedded"]],
  ["de-ja", ["opus-mt-de-en", "m2m100_418M"], ["m2m100_418M"]],
  ["ja-mt", ["opus-mt-en-mt", "m2m100_418M"], ["m2m100_418M", "opus-mt-en-mt"]],
  ["de-ga", ["m2m100_418M"], undefined],
])("%s with %j goes by %j", (text, names, route) => {
  expect(findRoute([...names.map(offerNamed), EMBEDDED], pair(text))?.map(({ model }) => model.name)).toEqual(route);
});

test.each([
  ["de-it", ["opus-mt-tc-big-en-it"]],
  ["sv-pl", ["m2m100_418M"]],
  ["sv-it", ["opus-mt-tc-big-gmq-en", "opus-mt-tc-big-en-it"]],
])("%s lacks %j", (text, names) => {
  expect(offersFor(pair(text), [EMBEDDED]).map(({ name }) => name)).toEqual(names);
});

test("the catalogue joins every two languages, the EU's 24 among them, under licences that allow any use", () => {
  const codes = Object.keys(LANGUAGES);
  expect(codes).toEqual(
    expect.arrayContaining("bg cs da de el en es et fi fr ga hr hu it lt lv mt nl pl pt ro sk sl sv".split(" ")),
  );
  const unserved = codes.flatMap((from) => codes.filter((to) => to !== from && offersFor({ from, to }).length === 0));
  expect(unserved).toEqual([]);
  expect(new Set(CATALOGUE.map(({ licence }) => licence))).toEqual(new Set(["CC-BY-4.0", "Apache-2.0", "MIT"]));
});

test("the language table in the docs is the catalogue's", () => {
  const bare = (table) => table.replace(/ +/g, " ").replace(/-{3,}/g, "-");
  expect(bare(TABLE.exec(readFileSync(PAGE, "utf8"))[0])).toBe(bare(languageTable()));
});

test.each([
  ["en_gb", "en-GB"],
  ["ZH-hant-hk", "zh-Hant-HK"],
  ["nb-NO", "no-NO"],
  ["deu", "de"],
  ["en_US.UTF-8", "en-US"],
])("%s is read as %s", (tag, locale) => expect(parseLocale(tag)).toBe(locale));

describe("a set of engines that is open", () => {
  const engines = new NeuralEngines(undefined, "cpu");
  beforeAll(() => vi.stubEnv("INTERLINE_HOME", file("home")));
  afterAll(() => engines.close());
  const engineFor = (text) => engines.engine(pair(text), { beam: 1 });

  test("takes up a model that is added, and accounts for the way through English", async () => {
    const targets = () => reachableLanguages().find(({ from }) => from === "de").targets;
    await expect(engineFor("de-ru")).rejects.toThrow("interline models add opus-mt-tc-big-en-zle");
    expect(targets().map(({ to }) => to)).toEqual(["en", "fr", "ro"]);
    const stamps = () => Promise.all(["de-en", "en-de"].map(async (text) => (await engineFor(text)).stamp));
    const before = await stamps();
    await addModel({ model: tiny("marian") });
    expect(targets()).toContainEqual({ to: "ru", models: ["embedded", "marian"] });
    expect((await stamps()).map((stamp, at) => stamp === before[at])).toEqual([true, false]);

    // Random weights write nonsense, which the guards must not let through unflagged.
    const { flags } = await textWith(engines, pair("de-ru"), "Der Hund kostet 1.234,50 Euro.");
    expect(flags).not.toEqual([]);
    expect(announcement(pair("de-ru"), { engine: await engineFor("de-ru") }).text).toBe(
      "Translating German to Russian through English with embedded + marian on the CPU",
    );
    expect((await engineFor("de-ru")).account()).toMatchObject({
      model: "embedded + marian",
      via: "en",
    });
    expect(await Promise.all(["de-ru", "en-ru"].map(engineFor))).toMatchObject([
      { readsPixels: true },
      { readsPixels: false },
    ]);
  });
});
