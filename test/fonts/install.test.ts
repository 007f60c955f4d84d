import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createSync } from "tar";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { addFonts, packIn, removeFonts } from "../../main/formats/pdf/fonts/install.ts";
import { filesOf, folderOf, isInstalled, packFor, requireFonts } from "../../main/formats/pdf/fonts/packs.ts";
import { scratch } from "../support/engine.ts";

const file = scratch();
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** The Korean pack, with each file's name for its content. */
const real = packFor("ko");
const [serif, sans] = [real.serif, real.sans].map((source) => ({
  ...source,
  regular: sha256(`${source.design}_400Regular.ttf`),
  bold: sha256(`${source.design}_700Bold.ttf`),
}));
const pack = { ...real, serif, sans };

for (const folder of ["package", "packed"]) mkdirSync(file(folder));
for (const { name } of filesOf(pack)) file(`package/${name}`, name);
const archives = ["serif", "sans"].map((kind) => file(`packed/expo-google-fonts-noto-${kind}-kr-0.4.3.tgz`));
for (const archive of archives) createSync({ file: archive, cwd: file(), gzip: true }, ["package"]);

let requests = [];
let answer;
const server = createServer((request, response) => {
  requests.push(`${request.url} ${request.headers.authorization}`);
  answer(response, readFileSync(archives[0]));
});
await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
afterAll(() => server.close());

beforeEach(async () => {
  const registry = `//127.0.0.1:${server.address().port}/mirror/`;
  vi.stubEnv("INTERLINE_HOME", file("home"));
  vi.stubEnv(
    "npm_config_userconfig",
    file("npmrc", `@expo-google-fonts:registry=http:${registry}\n${registry}:_authToken=test`),
  );
  requests = [];
  answer = (response, data) => response.end(data);
  await removeFonts(pack);
});

test("a target is refused until its fonts are added, from the user's own registry", async () => {
  expect(() => requireFonts("ko")).toThrow(
    "the fonts for Korean are not installed; add them with: interline models add fonts-ko",
  );
  expect(() => requireFonts("zh-TW")).toThrow(/add fonts-zh-hant$/);
  requireFonts("ar");
  const progress = [];
  await addFonts(pack, { onProgress: (done, total) => progress.push(done / total) });
  requireFonts("ko");
  expect(progress.at(-1)).toBe(1);
  expect(requests).toEqual(
    ["serif", "sans"].map(
      (kind) => `/mirror/@expo-google-fonts/noto-${kind}-kr/-/noto-${kind}-kr-0.4.3.tgz Bearer test`,
    ),
  );
});

test("adding again fetches only what is damaged", async () => {
  await addFonts(pack);
  const damaged = join(folderOf(pack), "NotoSansKR_700Bold.ttf");
  writeFileSync(damaged, "");
  await addFonts(pack);
  expect([requests.length, readFileSync(damaged, "utf8")]).toEqual([3, "NotoSansKR_700Bold.ttf"]);
});

test.each([
  ["is cut short", (response, data) => response.end(data.subarray(0, 60)), pack, /cannot get fonts-ko/],
  ["is refused", (response) => response.writeHead(404).end(), pack, /answered 404/],
  ["holds other files", (response, data) => response.end(data), real, /NotoSerifKR does not match its checksum/],
])("a download that %s leaves nothing", async (_, respond, wanted, message) => {
  answer = respond;
  await expect(addFonts(wanted)).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringMatching(message),
  });
  expect(existsSync(folderOf(pack))).toBe(false);
});

test.each(["package", "packed", "package/NotoSansKR_700Bold.ttf"])(
  "%s serves a machine with no network",
  async (path) => {
    expect(packIn(file(path))).toBe(real);
    await addFonts(pack, { folder: file(path) });
    expect([isInstalled(pack), requests]).toEqual([true, []]);
  },
);

test("a folder without the fonts is told what it lacks", async () => {
  expect(packIn(file())).toBeUndefined();
  await expect(addFonts(pack, { folder: file() })).rejects.toThrow(
    /holds neither expo-google-fonts-noto-serif-kr-0.4.3.tgz nor/,
  );
});
