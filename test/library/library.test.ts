import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { Interline } from "../../main/doors/library/index.ts";
import { scratch } from "../support/engine.ts";
import { LETTER, line, pdfOf, SENTENCE } from "../support/fixtures.ts";

const file = scratch();
const examples = [...readFileSync("docs/library.md", "utf8").matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
const interline = new Interline();

beforeAll(async () => {
  mkdirSync(file("node_modules"));
  symlinkSync(resolve("."), file("node_modules/interline"), "junction");
  file("letter.pdf", await pdfOf(LETTER));
});
afterAll(() => interline.close());

test.each(examples.map((code, index) => [index + 1, code]))(
  "example %i of the manual prints what it says",
  (_, code) => {
    const { stdout, stderr } = spawnSync(process.execPath, [file("example.mjs", code)], {
      cwd: file(),
      encoding: "utf8",
    });
    const promised = [...code.matchAll(/; \/\/ (.*)/g)].map(([, text]) => text);
    expect([stderr, stdout.trim().split("\n").slice(-promised.length)]).toEqual(["", promised]);
  },
);

test("the package's types accept a right call and refuse a wrong one", () => {
  const code = `import { translateFile } from "interline";
    const { report } = await translateFile(new Uint8Array(), { to: "en", device: "cpu" });
    export const pages: number = report.pages.length;
    await translateFile("a.pdf", { to: "en", device: "abacus" });`;
  const flags = ["--noEmit", "--strict", "--module", "nodenext", "--target", "es2024", file("typed.mts", code)];
  const { stdout } = spawnSync(process.execPath, [resolve("node_modules/typescript/bin/tsc"), ...flags], {
    cwd: file(),
    encoding: "utf8",
  });
  expect(stdout.trim().split("\n")).toEqual([expect.stringMatching(/typed\.mts\(4,.*abacus/)]);
});

test("an aborted call leaves no file, and the next call is served", async () => {
  const pages = await pdfOf(Array.from({ length: 60 }, (_, page) => line(`Es sind ${page} Hunde im Haus.`, 50, 300)));
  const controller = new AbortController();
  const options = { to: "en", output: file("stopped.pdf"), signal: controller.signal };
  const stopped = interline.translateFile(pages, { ...options, onProgress: () => controller.abort("enough") });
  const next = interline.translateText([SENTENCE], { from: "de", to: "en" });
  await expect(stopped).rejects.toBe("enough");
  expect((await next).text).toMatch(/^The dog /);
  expect(readdirSync(file()).filter((name) => name.includes("stopped"))).toEqual([]);
});

test("an option that JavaScript lets through is named", async () => {
  await expect(interline.translateText("Hallo", { to: "en", beam: 0 })).rejects.toThrow("the option beam cannot be 0");
});
