import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lines, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { useReview } from "../support/review.ts";

const { file, start } = useReview();
const PAIR = { from: "de", to: "en" };
const SECRETS = /wolfhound|covenant|hush/;
const CONTRACT = "Der Vertrag endet heute.";
const LIKE_IT = "Der Hund schläft im kleinen Garten.";
const bytes = await pdfOf(lines([SENTENCE, CONTRACT, LIKE_IT], 50, 400, { leading: 40 }));

async function openIn(engine, project) {
  const source = { name: "letter.pdf", bytes };
  const { id: document } = await engine.open({ source, project, settings: { ...PAIR, device: "cpu" } });
  const ask = (method, parameters = {}) => engine[method]({ document, ...parameters });
  const entries = async () => {
    await ask("export", { format: "xliff" });
    return (await engine.open({ source: { document } })).pages[0].entries;
  };
  /** All that the window or a file could show. */
  const everything = async () => {
    const shown = await entries();
    const about = shown.flatMap(({ id: segment }) => [ask("suggest", { segment }), ask("alternatives", { segment })]);
    const lists = ["terms", "units"].map((of) => engine.entries({ project, ...PAIR, of, query: "" }));
    const files = [ask("export", { format: "xliff" }), engine.exportEntries({ project, ...PAIR, format: "tmx" })];
    const texts = (await Promise.all(files)).map((each) => Buffer.from(each.bytes).toString());
    return JSON.stringify([
      shown,
      texts,
      await Promise.all([...about, ...lists, ask("concordance", { query: "Hund" })]),
    ]);
  };
  return { document, ask, entries, everything };
}

/** An engine with a client who has confirmed a sentence, left a comment and given a term. */
async function withClient(home) {
  const engine = await start(file(home));
  const [client, other] = [
    await engine.createProject({ name: "Client" }),
    await engine.createProject({ name: "Other" }),
  ];
  const own = await openIn(engine, client);
  const [{ id: segment }] = await own.entries();
  await own.ask("confirm", { segment, target: "The wolfhound dozes in the garden." });
  await own.ask("comment", { segment, comment: "hush" });
  await own.ask("addTerm", { term: { source: "Vertrag", target: "covenant" } });
  return { engine, client, other, own };
}

test("nothing of one project reaches another, even with the same file open in both", async () => {
  const { engine, client, other, own } = await withClient("apart");
  expect(await own.everything()).toMatch(/wolfhound.*hush.*covenant/s);
  for (const project of [other, "default"])
    expect(await (await openIn(engine, project)).everything()).not.toMatch(SECRETS);
  const outside = globSync("**", { cwd: file("apart") })
    .filter((path) => !path.includes(client))
    .map((path) => join(file("apart"), path));
  expect(outside.filter((path) => statSync(path).isFile() && SECRETS.test(readFileSync(path, "latin1")))).toEqual([]);
});

test("an attached project is read but not written, and is not passed on", async () => {
  const { engine, client, other, own } = await withClient("attached");
  const reading = await openIn(engine, other);
  await engine.configureProject({ project: other, settings: { name: "Other", reads: [client] } });
  await engine.configureProject({ project: "default", settings: { name: "Default", reads: [other] } });
  const [first, second] = await reading.entries();
  expect([first.status, first.comment, second.target]).toEqual([
    "memory",
    undefined,
    expect.stringContaining("covenant"),
  ]);
  expect(await (await openIn(engine, "default")).everything()).not.toMatch(SECRETS);

  await reading.ask("confirm", { segment: second.id, target: "The pact lapses today." });
  expect(await own.everything()).not.toContain("lapses");
  await engine.eraseProject({ project: client });
  expect(await (await openIn(engine, other)).everything()).not.toMatch(SECRETS);
});

test("a document opens in the project that has it, and moves with its work and its units", async () => {
  const { engine, client, other, own } = await withClient("moving");
  expect((await engine.open({ source: { name: "copy.pdf", bytes }, usualProject: other })).project.id).toBe(client);
  await engine.moveDocument({ document: own.document, project: other });
  expect((await (await openIn(engine, other)).entries())[0]).toMatchObject({ status: "confirmed", comment: "hush" });
  const { projects } = await engine.overview({});
  expect(projects.map(({ documents, pairs }) => [documents, pairs[0]?.units])).toEqual([
    [0, undefined],
    [0, 0],
    [1, 1],
  ]);
});

test("a deleted unit stays deleted when its segment is touched, and an edited one goes with its document", async () => {
  const { engine, client, own } = await withClient("units");
  const memory = { project: client, ...PAIR, of: "units" };
  const units = async () => (await engine.entries({ ...memory, query: "" })).items;
  const [entry] = await units();
  await engine.replaceEntry({ ...memory, entry, successor: { source: entry.source, target: "The hound naps." } });
  await own.ask("comment", { segment: (await own.entries())[0].id, comment: "again" });
  expect(await units()).toEqual([{ source: SENTENCE, target: "The hound naps.", origin: "letter.pdf" }]);
  await own.ask("forget");
  expect([await units(), (await engine.changes({ project: client })).map(({ of }) => of)]).toEqual([[], ["terms"]]);
});
