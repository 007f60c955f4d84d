import { cpSync, existsSync, globSync, mkdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import { writeTmx } from "../../main/resources/exchange/tmx.ts";
import { serveChat } from "../support/chat-server.ts";
import { interline, interlineLater } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
const PAIR = ["--from", "de", "--to", "en"];
const SECRET = "The wolfhound dozes.";
const tmx = (name, ...pairs) =>
  file(
    name,
    writeTmx(
      pairs.map(([source, target]) => ({ source, target })),
      { from: "de", to: "en" },
    ),
  );
const letter = await pdfOf(line(SENTENCE, 50, 400));

/** A data folder of its own. `ok` runs a command that must succeed. */
function homeOf(name) {
  const run = (args, input = undefined) => interline(args, { cwd: file(), env: { INTERLINE_HOME: file(name) }, input });
  const ok = (...args) => {
    const { status, stdout, stderr } = run(args, `${SENTENCE}\n`);
    expect([status, stderr]).toEqual([0, expect.any(String)]);
    return stdout;
  };
  const stored = () =>
    globSync("review/**", { cwd: file(name) })
      .map((path) => join(file(name), path))
      .filter((path) => statSync(path).isFile())
      .map((path) => readFileSync(path, "latin1"))
      .join();
  return { run, ok, stored };
}

test("text, translate and batch use a project only when it is named, and the store not at all otherwise", async () => {
  const { run, ok } = homeOf("use");
  mkdirSync(file("in"));
  file("in/a.pdf", letter);
  expect(ok("text", ...PAIR)).toContain("dog");
  expect(run(["text", ...PAIR, "--project", "Acme"], SENTENCE)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no project "Acme"'),
  });
  expect(existsSync(file("use/review"))).toBe(false);

  ok("glossary", "add", "Hund", "hound", ...PAIR, "--project", "Acme");
  ok("batch", "in", "-o", "out", "--to", "en", "--project", "acme");
  expect(await textOf(readFileSync(file("out/a.pdf")))).toContain("hound");
  expect(run(["batch", "in", "-o", "out", "--to", "en", "--project", "Acme"]).stderr).toContain("1 already done");
  ok("memory", "add", SENTENCE, SECRET, "--project", "Acme");
  ok("batch", "in", "-o", "out", "--to", "en", "--project", "Acme");
  expect(await textOf(readFileSync(file("out/a.pdf")))).toBe(SECRET);
  ok("translate", "in/a.pdf", "-o", "a.pdf", "--to", "en", "--project", "Acme");
  expect(await textOf(readFileSync(file("a.pdf")))).toBe(SECRET);
  expect(ok("text", ...PAIR)).toContain("dog");

  ok("project", "set", "Acme", "--model", "opus-mt-de-en");
  expect(run(["text", ...PAIR, "--project", "Acme"], SENTENCE)).toMatchObject({
    status: 5,
    stderr: expect.stringContaining("opus-mt-de-en"),
  });
  expect(ok("text", ...PAIR, "--project", "Acme", "--model", "embedded")).toBe(`${SECRET}\n`);
});

test("a memory names its own languages, and a slip makes no project and no change", () => {
  const { run, ok } = homeOf("slips");
  expect(run(["glossary", "add", "Hund", "hound", "--project", "Acne"]).status).toBe(2);
  ok("memory", "import", tmx("own.tmx", [SENTENCE, SECRET]), "--project", "Acme");
  expect(ok("project", "list")).toMatch(/^(?!.*Acne).*Acme +0 documents, 0 terms, 1 unit/s);
  const edit = (...args) => run(["memory", "edit", SENTENCE, ...args, "--project", "Acme"]);
  expect(edit("The hound sleeps.")).toMatchObject({ status: 2, stderr: expect.stringMatching(/dozes.*--target/) });
  expect(edit()).toMatchObject({ status: 2, stderr: expect.stringContaining("what is to change") });
});

test("a project's engine is told its formality, its instructions and its terms", async () => {
  const { ok } = homeOf("engine");
  using server = await serveChat(() => "The hound is asleep in the garden.");
  ok(
    "project",
    "create",
    "Acme",
    "--model",
    server.url,
    "--formality",
    "informal",
    "--instructions",
    "Write for children.",
  );
  ok("glossary", "add", "Hund", "hound", ...PAIR, "--project", "Acme");
  const args = ["translate", file("c.pdf", letter), "-o", file("c.en.pdf"), ...PAIR, "--project", "Acme"];
  expect(await interlineLater(args, { env: { INTERLINE_HOME: file("engine") } })).toMatchObject({ status: 0 });
  expect(await textOf(readFileSync(file("c.en.pdf")))).toBe("The hound is asleep in the garden.");
  for (const told of ["informal", "Write for children.", "hound"])
    expect(JSON.stringify(server.requests)).toContain(told);
});

test("a project travels whole to another machine, and is erased without a trace", async () => {
  const [here, there] = ["here", "there"].map(homeOf);
  here.ok("project", "create", "Acme", "--formality", "formal", "--instructions", "Be brief.");
  here.ok("import", file("b.pdf", letter), tmx("m.tmx", [SENTENCE, SECRET]), ...PAIR, "--project", "Acme");
  here.ok("glossary", "add", "Hund", "cur", "--forbidden", "--project", "Acme");
  here.ok("project", "set", "Acme", "--model", "http://127.0.0.1:9/v1", "--attach", "default");
  here.ok("project", "export", "Acme", "-o", "acme.zip");
  const archive = unzipSync(readFileSync(file("acme.zip")));
  expect(Buffer.from(archive["store.sqlite"]).includes(file())).toBe(false);

  expect(here.stored()).toContain("wolfhound");
  expect(here.run(["project", "erase", "Acme"]).status).toBe(2);
  here.ok("project", "erase", "Acme", "--force");
  expect(here.stored()).not.toMatch(/wolfhound|Acme|Garten|b\.pdf/);

  rmSync(file("b.pdf"));
  expect(there.run(["project", "import", "acme.zip"]).stderr).toContain("was not taken over");
  const [, imported] = JSON.parse(there.ok("project", "list", "--json"));
  expect(imported).toEqual({
    ...{ id: expect.any(String), name: "Acme", formality: "formal", instructions: "Be brief.", reads: [] },
    ...{ documents: 1, pairs: [{ from: "de", to: "en", terms: 1, units: 1 }] },
  });
  const [copy] = globSync("there/review/projects/*/copies/*/b.pdf", { cwd: file() });
  there.ok("export", copy, "-o", "b.en.pdf");
  expect(await textOf(readFileSync(file("b.en.pdf")))).toBe(SECRET);

  for (const spoilt of [{ "store.sqlite": archive["store.sqlite"].slice(0, 9000) }, { "project.json": strToU8("{}") }])
    expect(there.run(["project", "import", file("bad.zip", zipSync({ ...archive, ...spoilt }))]).status).toBe(3);
  expect(globSync("there/review/projects/*", { cwd: file() })).toHaveLength(1);
});

test("an older store becomes the default project", () => {
  const { ok } = homeOf("older");
  cpSync(join(import.meta.dirname, "../store/version-1/store.sqlite"), file("older/review/store.sqlite"));
  expect(ok("project", "list")).toMatch(/^Default +2 documents, 1 term, \d+ units/m);
  expect(ok("glossary", "search")).toBe("Vertrag\tcovenant\t\tlegal\n");
  expect(ok("text", ...PAIR, "--project", "default")).toBe(`${SECRET}\n`);
});

test("units are searched, edited and deleted, and any change or import is taken back", () => {
  const { run, ok, stored } = homeOf("care");
  const units = (...words) =>
    ok("memory", "search", ...words)
      .trim()
      .split("\n");
  ok("memory", "import", tmx("old.tmx", ["Ja.", "Yes."], ["Nein.", "No."]), ...PAIR);
  ok("memory", "import", tmx("new.tmx", ["Ja.", "Yes."], ["Nein.", "Nay."], ["Größe", "Size"]));
  expect(units("GRÖẞE")).toEqual(["Größe\tSize"]);
  expect(run(["memory", "delete", "Nein."]).stderr).toContain("several translations (No.; Nay.)");
  ok("memory", "edit", "Größe", "--target", "Magnitude");
  ok("memory", "delete", "Ja.");
  expect(units()).toEqual(["Größe\tMagnitude", "Nein.\tNay.", "Nein.\tNo."]);
  ok("memory", "undo");
  const [change] = /^\d+(?=.*new\.tmx)/m.exec(ok("memory", "history"));
  ok("memory", "undo", change);
  expect(units()).toEqual(["Größe\tMagnitude", "Nein.\tNo.", "Ja.\tYes."]);
  ok("memory", "delete", "Größe");
  ok("memory", "history", "--clear");
  expect(stored()).not.toMatch(/Magnitude|Nay/);
});

test("terms keep their kind through an edit, an export and an import", () => {
  const { ok } = homeOf("terms");
  ok("glossary", "add", "Sonnenhof", ...PAIR);
  ok("glossary", "add", "Kaution", "bail");
  ok("glossary", "edit", "Kaution", "--forbidden");
  ok("glossary", "edit", "Kaution", "--note", "too penal");
  ok("glossary", "export", "-o", "terms.csv");
  ok("glossary", "import", "terms.csv", ...PAIR, "--project", "Other");
  expect(ok("glossary", "search", "--project", "Other")).toBe(
    "Kaution\tbail\tforbidden\ttoo penal\nSonnenhof\tSonnenhof\tdo not translate\n",
  );
});
