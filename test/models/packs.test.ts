import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createSync } from "tar";
import { afterAll, beforeEach, expect, test, vi } from "vitest";
import { packFor, requireFonts } from "../../main/formats/pdf/fonts/packs.ts";
import { addPack, holdsPack, removePack } from "../../main/support/packs/install.ts";
import { folderOf, isInstalled } from "../../main/support/packs/pack.ts";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { tiny } from "./tiny-hub.ts";

const file = scratch();
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

/** The Korean pack, with each file's name for its content. */
const real = packFor("ko");
const sources = real.sources.map((source) => ({
  ...source,
  files: Object.fromEntries(Object.keys(source.files).map((name) => [name, sha256(name)])),
}));
const pack = { ...real, sources };

for (const folder of ["package", "packed"]) mkdirSync(file(folder));
for (const name of sources.flatMap(({ files }) => Object.keys(files))) file(`package/${name}`, name);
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
  await removePack(pack);
});

test("a target is refused until its fonts are added, from the user's own registry", async () => {
  expect(() => requireFonts("ko")).toThrow(
    "the fonts for Korean are not installed; add them with: interline models add fonts-ko",
  );
  expect(() => requireFonts("zh-TW")).toThrow(/add fonts-zh-hant$/);
  requireFonts("ar");
  const progress = [];
  await addPack(pack, { onProgress: (done, total) => progress.push(done / total) });
  requireFonts("ko");
  expect(progress.at(-1)).toBe(1);
  expect(requests).toEqual(
    ["serif", "sans"].map(
      (kind) => `/mirror/@expo-google-fonts/noto-${kind}-kr/-/noto-${kind}-kr-0.4.3.tgz Bearer test`,
    ),
  );
});

test("adding again fetches only what is damaged", async () => {
  await addPack(pack);
  const damaged = join(folderOf(pack), "NotoSansKR_700Bold.ttf");
  writeFileSync(damaged, "");
  await addPack(pack);
  expect([requests.length, readFileSync(damaged, "utf8")]).toEqual([3, "NotoSansKR_700Bold.ttf"]);
});

test.each([
  ["is cut short", (response, data) => response.end(data.subarray(0, 60)), pack, /cannot get fonts-ko/],
  ["is refused", (response) => response.writeHead(404).end(), pack, /answered 404/],
  [
    "holds other files",
    (response, data) => response.end(data),
    real,
    /NotoSerifKR_400Regular.ttf does not match its checksum/,
  ],
])("a download that %s leaves nothing", async (_, respond, wanted, message) => {
  answer = respond;
  await expect(addPack(wanted)).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringMatching(message),
  });
  expect(existsSync(folderOf(pack))).toBe(false);
});

test.each(["package", "packed", "package/NotoSansKR_700Bold.ttf"])(
  "%s serves a machine with no network",
  async (path) => {
    expect(holdsPack(file(path), real)).toBe(true);
    await addPack(pack, { folder: file(path) });
    expect([isInstalled(pack), requests]).toEqual([true, []]);
  },
);

test("a folder without the fonts is told what it lacks", async () => {
  expect(holdsPack(file(), real)).toBe(false);
  await expect(addPack(pack, { folder: file() })).rejects.toThrow(
    /holds neither expo-google-fonts-noto-serif-kr-0.4.3.tgz nor/,
  );
});

test("Japanese is not scored until MeCab is added, and no work is done before that is said", () => {
  const text = file("ja.txt", "犬は庭で寝ています。");
  const env = { INTERLINE_HOME: file("home") };
  const refusal = { status: 5, stderr: expect.stringContaining("interline models add mecab") };
  expect(interline(["score", text, text], { env })).toMatchObject(refusal);
  const translating = ["translate", file("en.txt", "The dog sleeps."), "-o", file("out.txt"), "--to", "ja"];
  expect(interline([...translating, "--model", tiny("m2m100"), "--reference", text], { env })).toMatchObject(refusal);
  expect(interline(["models", "list", "ja"], { env }).stdout).toMatch(/^mecab +BLEU in Japanese +14 MB/m);
});
