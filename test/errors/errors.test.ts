import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { unreadable } from "../../main/support/files.ts";
import { outcomeOf, resultOf } from "../../shared/calls.ts";
import { ERRORS } from "../../shared/errors/catalogue.ts";
import { Failure, messageOf, windowMessageOf } from "../../shared/errors.ts";

const placeholders = (wording = "") => [...wording.matchAll(/\{[^}]*\}/g)].map(([found]) => found).sort();

test("no code is defined in two files", async () => {
  const files = readdirSync("shared/errors").filter((name) => !/^(catalogue|entry|foreign)\./.test(name));
  const modules = await Promise.all(files.map((name) => import(`../../shared/errors/${name.slice(0, -3)}.ts`)));
  const codes = modules.flatMap((module) => Object.values(module).flatMap(Object.keys));
  expect(codes.sort()).toEqual(Object.keys(ERRORS).sort());
});

test("the window's wordings take the same parameters in every language, and name no option or command", () => {
  for (const [code, { en, de, fr, terminal }] of Object.entries(ERRORS)) {
    expect([placeholders(de), placeholders(fr)], code).toEqual([placeholders(en), placeholders(en)]);
    for (const found of placeholders(`${en} ${terminal}`))
      expect(found, code).toMatch(/^\{\w+(:(number|bytes|language|error))?\}$/);
    // A key is given through that variable alone, also to the window.
    expect(`${en} ${de} ${fr}`, code).not.toMatch(/--\w|interline \w|\b(?!INTERLINE_API_KEY)[A-Z]+_[A-Z]+|\{detail\}/);
  }
});

test("an error keeps its code, kind and cause on the way to another process", async () => {
  const outcome = await outcomeOf(() => Promise.reject(unreadable("brief.pdf", new Failure("needsPassword"))));
  const error = await (async () => resultOf(JSON.parse(JSON.stringify(outcome))))().catch((thrown) => thrown);
  expect(error).toMatchObject({ code: "cannotRead", kind: "password" });
  expect(messageOf(error)).toBe("cannot read brief.pdf: it is encrypted; give its password with --password");
  expect(windowMessageOf(error, "en")).toBe("Cannot read brief.pdf: it needs a password");
  expect(windowMessageOf(error, "de")).toBe(
    "brief.pdf kann nicht gelesen werden: die Datei ist mit einem Passwort geschützt",
  );
});

test("the window gets plain words for what the system and libraries say", async () => {
  const missing = unreadable("a.pdf", await readFile("no such file").catch((error) => error));
  expect(missing).toMatchObject({ kind: "unreadable", message: "cannot read a.pdf: no such file or directory" });
  const lookup = Object.assign(new Error("getaddrinfo EAI_AGAIN hub.example"), { code: "EAI_AGAIN" });
  const offline = new Failure("cannotGet", { name: "m", cause: new TypeError("fetch failed", { cause: lookup }) });
  expect(windowMessageOf(offline, "en")).toMatch(/^Cannot get m: the server cannot be found/);
  const damaged = new Failure("damagedImage", { cause: new Error("vipspng: libpng read error") });
  expect(messageOf(damaged)).toContain("vipspng");
  expect(windowMessageOf(damaged, "en")).toBe("The image is damaged");
  expect(windowMessageOf(new RangeError("Invalid array length"), "fr")).toBe("Une erreur inattendue s’est produite");
});

test("numbers and languages follow the reader's language, and braces in a name stay as they are", () => {
  expect(windowMessageOf(new Failure("tooManyPages", { most: 20_000 }), "de")).toBe("Mehr als 20.000 Seiten");
  const failure = new Failure("pairNotInModel", { model: "{from}$&", from: "ja", to: "fr" });
  expect(windowMessageOf(failure, "de")).toBe("Das Modell {from}$& übersetzt nicht von Japanisch nach Französisch");
});
