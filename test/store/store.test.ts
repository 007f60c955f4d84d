import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { expect, test } from "vitest";
import { versionOf } from "../../main/engines/neural/inference/graph-cache.ts";
import { openBytes } from "../../main/formats/registry.ts";
import { CacheFile } from "../../main/support/cache-file.ts";
import { EMBEDDED_MODEL } from "../../main/support/folders.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { useReview } from "../support/review.ts";

const { file, start, open } = useReview();
const filesIn = (home) =>
  readdirSync(join(home, "review"), { recursive: true }).map((name) => join(home, "review", name));
const stored = (home) =>
  filesIn(home)
    .flatMap((path) => (statSync(path).isFile() ? readFileSync(path, "latin1") : []))
    .join();
const rows = (home, query) => new DatabaseSync(join(home, "review", "store.sqlite")).prepare(query).all();

async function confirmed(home, bytes, password) {
  const review = await open(bytes, { engine: await start(home), password });
  await review.ask("confirm", { segment: (await review.entries())[0].id, target: "The wolfhound dozes." });
  return review;
}

test("a new engine finds the work and the place, and only the owner can read them", async () => {
  const home = file("resume");
  const bytes = await pdfOf([line(SENTENCE, 50, 300), line("Guten Morgen", 50, 300)]);
  await (await confirmed(home, bytes)).ask("visit", { place: { page: 2, segment: "2.0.0" } });
  const again = await open(bytes, { engine: await start(home) });
  expect(await textOf(await again.pdf())).toBe("The wolfhound dozes.");
  expect((await again.engine.open({ source: { document: again.id } })).place).toEqual({ page: 2, segment: "2.0.0" });
  for (const path of [join(home, "review"), ...filesIn(home)]) expect(statSync(path).mode & 0o077).toBe(0);
});

test("forgetting a document leaves none of its text", async () => {
  const home = file("forget");
  const bytes = await pdfOf(line(SENTENCE, 50, 300));
  const { ask, engine } = await confirmed(home, bytes);
  await engine.open({ source: { name: "../hund.pdf", bytes } });
  expect([stored(home).includes("wolfhound"), filesIn(home).some((path) => path.endsWith("hund.pdf"))]).toEqual([
    true,
    true,
  ]);
  expect(readdirSync(join(home, "review", "drafts"))).not.toEqual([]);
  await ask("forget");
  expect(stored(home)).not.toMatch(/wolfhound|Garten|hund\.pdf|%PDF/);
  expect(readdirSync(join(home, "review", "drafts"))).toEqual([]);
});

test("an encrypted document's text and passwords are not stored in the clear, and either password opens its work", async () => {
  const home = file("sealed");
  const bytes = await pdfOf(line(SENTENCE, 50, 300), ({ document }) =>
    document.encrypt({ userPassword: "geheim", ownerPassword: "chefsache" }),
  );
  const { id } = await confirmed(home, bytes, "geheim");
  expect(stored(home)).not.toMatch(/wolfhound|Garten|geheim|chefsache/);
  const cachedUnder = (secret) => {
    using cache = CacheFile.open(join(home, "review", "drafts", id), secret, "shared");
    return cache.entry(["survey", "auto", false, versionOf(EMBEDDED_MODEL)]).get()?.texts;
  };
  expect(cachedUnder(undefined)).toBeUndefined();
  expect(cachedUnder((await openBytes(Buffer.from(bytes), "in.pdf", "geheim")).secret)).toEqual([SENTENCE]);
  const again = await open(bytes, { engine: await start(home), password: "chefsache" });
  expect(await textOf(await again.pdf(), 1, "geheim")).toBe("The wolfhound dozes.");
  await expect(again.engine.open({ source: { document: again.id } })).rejects.toMatchObject({ kind: "password" });
});

test("a store from a newer release is refused, not changed", async () => {
  const home = file("newer");
  await start(home);
  rows(home, "PRAGMA user_version = 99");
  await expect(start(home)).rejects.toThrow(/a newer Interline/);
});

test("a store of version 1 opens whole", async () => {
  const home = file("sample");
  const sample = join(import.meta.dirname, "version-1");
  cpSync(join(sample, "store.sqlite"), join(home, "review", "store.sqlite"));
  const engine = await start(home);
  const letter = await open(readFileSync(join(sample, "letter.pdf")), { engine });
  expect((await letter.entries()).map(({ status, target, comment }) => [status, target, comment])).toEqual([
    ["confirmed", "Ground rules", "Ask the client"],
    ["edited", "Each year the authorities publish a report and send it to Parliament.", undefined],
    ["edited", "The covenant ends on 31 March,", undefined],
    ["edited", "unless a party objects.", undefined],
    ["kept", "Die Kinder spielen im Garten.", undefined],
    ["memory", "It costs €1,234.56.", undefined],
    ["confirmed", "The wolfhound dozes.", undefined],
  ]);
  const marks = await letter.ask("marks", { page: 1 });
  const pages = await letter.pages();
  expect([marks.blocks[0].resized, marks.regions.length, pages[1].approved]).toEqual([true, 1, true]);
  expect(
    (await letter.ask("entries", { project: "default", of: "terms", from: "de", to: "en", query: "" })).items,
  ).toEqual([{ source: "Vertrag", target: "covenant", note: "legal" }]);
  expect((await engine.overview({})).preferences).toMatchObject({ theme: "dark" });
  const locked = await open(readFileSync(join(sample, "locked.pdf")), { engine, password: "geheim" });
  expect((await locked.entries())[0].target).toBe("A secret nap.");
});
