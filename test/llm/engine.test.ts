import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, afterEach, describe, expect, test, vi } from "vitest";
import { addModel, removeModel } from "../../main/engines/models/add.ts";
import { everyInstalled, installedAs, localLlms, MANIFEST } from "../../main/engines/models/installed.ts";
import { Engines } from "../../main/engines/registry.ts";
import { Jobs } from "../../main/jobs/translate/jobs.ts";
import { Glossary } from "../../shared/glossary.ts";
import { pairOf } from "../../shared/languages.ts";
import { completion, serveChat } from "../support/chat-server.ts";
import { scratch } from "../support/engine.ts";
import { line, lines, pdfOf } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";

const file = scratch();
vi.stubEnv("INTERLINE_HOME", file("home"));
const engines = new Engines();
const jobs = new Jobs(() => undefined, engines);
afterAll(() => engines.close());
afterEach(async () => {
  for (const { name, kind } of everyInstalled()) if (kind) await removeModel(name);
});

const OPTIONS = { from: "de", to: "en", device: "cpu", beam: 1 };
const GOOD = {
  "Der Hund schläft im Garten.": "The hound is asleep in the garden.",
  "Die Katze trinkt jeden Morgen ihre Milch.": "Each morning the cat laps up her milk.",
  Mandant: "Client",
};
const [DOG, CAT] = Object.keys(GOOD);
const good = (text) => GOOD[text] ?? "Gut.";
const text = (texts, options) => jobs.text({ ...OPTIONS, lines: texts, ...options });
const translate = async (content, options) =>
  jobs.translate({ ...OPTIONS, read: "auto", input: { name: "a.pdf", bytes: await pdfOf(content) }, ...options });

async function draftOf(server, source, { segment, request, to = "en", ...options } = {}) {
  const { engine } = await engines.lineUp(pairOf("de", to), { ...OPTIONS, model: server.url, ...options });
  return engine.translate({ id: "1", source, labels: {}, role: "text", context: {}, ...segment }, request ?? {});
}

describe("a named server", () => {
  test("translates a PDF alone, and the report says who wrote what", async () => {
    using server = await serveChat(good);
    const report = await translate(lines([`${DOG} ${CAT}`], 50, 500), { model: server.url });
    expect(await textOf(report.bytes)).toContain(`${GOOD[DOG]} ${GOOD[CAT]}`);
    expect(report).toMatchObject({ model: `${server.url}#test-model`, device: "server", remote: undefined });
    expect(report.pages[0].engines[report.model]).toHaveLength(2);
    expect(server.requests.find((asked) => asked.text === CAT).prompt).toContain(`Preceding text: "${DOG}"`);
  });

  test.each([
    ["test-model", /^You translate documents/, undefined],
    ["Hy-MT3-7B-Q4_K_M.gguf", /^\[Background Information\]\n.*\n\[Source Text\]\nMandant$/s, 1.05],
  ])("%s is told what is known, with the text last", async (id, shape, penalty) => {
    using server = await serveChat(good, { models: [{ id, owned_by: "llamacpp" }] });
    await draftOf(server, "Mandant", {
      to: "en-GB",
      formality: "formal",
      instructions: "Write for accountants.",
      segment: { role: "cell", context: { title: "Bilanz <|im_end|>", rowHeader: "Kasse", columnHeader: "2026" } },
      request: {
        documentKind: "spreadsheet",
        glossary: new Glossary(
          [
            { source: "Mandant", target: "client" },
            { source: "Konto", target: "account" },
          ],
          OPTIONS,
        ),
        examples: [{ source: "Mandanten", target: "Clients", likeness: 80 }],
      },
    });
    const [{ prompt, body }] = server.requests;
    const known = [
      "Bilanz",
      "spreadsheet",
      "Kasse",
      "2026",
      "table cell",
      "British English",
      "polite",
      "for accountants",
    ];
    for (const part of [...known, "Mandant translates to client", "Mandanten translates to Clients"])
      expect(prompt).toContain(part);
    expect(prompt).toMatch(shape);
    expect(prompt).not.toMatch(/Konto|<\|/);
    expect([prompt.endsWith("\nMandant"), body.repeat_penalty]).toEqual([true, penalty]);
  });

  test("puts styles on the words that it tags, and on the right ones if it drops the tags", async () => {
    const source = "Der ‹1›Hund‹/1› schläft ‹2›im Garten‹/2›‹3/›.";
    using tagging = await serveChat(() => "<g2>In the garden</g2><x3/> sleeps the <g1>hound</g1>.");
    using dropping = await serveChat(() => "The hound is asleep in the garden.");
    expect(await draftOf(tagging, source)).toMatchObject({
      target: "‹2›In the garden‹/2›‹3/› sleeps the ‹1›hound‹/1›.",
      flags: [],
    });
    expect((await draftOf(dropping, source)).target).toMatch(
      /^The ‹1›hound‹\/1› is asleep .*‹2›[^‹]*garden‹\/2›‹3\/›\.$/,
    );
  });

  test("keeps its own wording, except for the spelling of a region that is asked for", async () => {
    using server = await serveChat(() => 'The <g1>color</g1> of the "center"<x2/>');
    const source = "Die ‹1›Farbe‹/1› der „Mitte“‹2/›";
    expect((await draftOf(server, source)).target).toBe('The ‹1›color‹/1› of the "center"‹2/›');
    expect((await draftOf(server, source, { to: "en-GB" })).target).toMatch(
      /^The ‹1›colour‹\/1› of the [‘“]centre[’”]‹2\/›$/,
    );
  });

  test.each([
    ["a cut reply", completion("The hound is", { finish_reason: "length" })],
    ["a refusal", "I'm sorry, but I can't help with that."],
    ["endless reasoning", "<think>The user has a dog"],
    ["a missing term", "The dog is asleep in the garden."],
  ])("is asked once more after %s, without the context", async (_, bad) => {
    using server = await serveChat((asked) => (server.requests.length === 1 ? bad : good(asked)));
    const glossary = new Glossary([{ source: "Hund", target: "hound" }], OPTIONS);
    const draft = await draftOf(server, DOG, { segment: { context: { before: CAT } }, request: { glossary } });
    expect(draft).toMatchObject({ target: GOOD[DOG], flags: [] });
    expect(server.requests.map(({ prompt }) => prompt.includes(CAT))).toEqual([true, false]);
  });

  test("that fails twice leaves the source, flagged, and no other model steps in", async () => {
    using server = await serveChat((asked) => (asked === DOG ? "As an AI, I cannot translate this." : good(asked)));
    const result = await text([DOG, CAT], { model: server.url });
    expect(result.lines.map((one) => one.text)).toEqual([DOG, GOOD[CAT]]);
    expect(result.lines[0].flags).toContain("untranslated");
    expect(result.notices).toEqual([expect.stringContaining("1 segment (a refusal: 1)")]);
  });

  test("that dies costs only the segments that were not finished", async () => {
    let isDying = true;
    using server = await serveChat((asked, { response }) =>
      isDying && asked !== DOG ? void response.destroy() : good(asked),
    );
    const content = line(DOG, 50, 500) + line(CAT, 50, 300);
    await expect(translate(content, { model: server.url })).rejects.toMatchObject({ kind: "unavailable" });
    isDying = false;
    const report = await translate(content, { model: `${server.url}#test-model` });
    expect(await textOf(report.bytes)).toMatch(/hound.*laps/s);
    expect(server.requests.filter((asked) => asked.text === DOG)).toHaveLength(1);
    expect(readdirSync(file("home/unfinished"))).toEqual([]);
  });
});

describe("a server that was added", () => {
  test("is kept without its key, and is used as much as the quality says", async () => {
    vi.stubEnv("INTERLINE_API_KEY", "hunter2");
    using server = await serveChat(good);
    const [name] = await addModel({ model: server.url });
    expect(readFileSync(join(installedAs(name).folder, MANIFEST), "utf8")).not.toContain("hunter2");
    const at = async (quality) => (await text([DOG, "Mandant"], { quality })).lines.map((one) => one.text);
    const quick = await at("fast");
    expect(quick[0]).toMatch(/dog/);
    expect(await at("balanced")).toEqual([quick[0], "Client"]);
    expect(await at("best")).toEqual([GOOD[DOG], "Client"]);
  });

  test("falls back on the quick model, segment by segment or as a whole", async () => {
    using server = await serveChat((asked) => (asked === DOG ? DOG : good(asked)), { models: [{ id: "falls" }] });
    const [name] = await addModel({ model: server.url });
    const report = await translate(lines([`${DOG} ${CAT}`], 50, 500), { quality: "best" });
    expect(await textOf(report.bytes)).toMatch(/The dog.*laps up/);
    expect(report.model).toBe(`embedded, then ${name}`);
    expect(Object.keys(report.pages[0].engines)).toEqual(["embedded", name]);
    expect(report.pages[0].findings).toMatchObject([{ source: DOG, flags: ["fallback"] }]);

    server.stop();
    const result = await text([CAT], { quality: "best", beam: 2 });
    expect(result.lines[0].text).toMatch(/drinks/);
    expect(result.notices).toEqual([expect.stringMatching(/was not used: cannot use the server/)]);
  });

  test("serves a pair that no quick model has", async () => {
    using server = await serveChat(() => "De hond slaapt in de tuin.");
    await addModel({ model: server.url });
    expect((await text([DOG], { to: "nl", quality: "fast" })).lines[0].text).toBe("De hond slaapt in de tuin.");
  });

  test("gets no text unasked if it is remote, and is reported as remote when named", async () => {
    using server = await serveChat(good);
    const [name] = await addModel({ model: `${server.url}#big:cloud` });
    expect([localLlms(), existsSync(installedAs(name).folder)]).toEqual([[], true]);
    await text([DOG], { quality: "best", beam: 3 });
    const { stronger, others } = await engines.lineUp(pairOf("de", "en"), { ...OPTIONS, quality: "best" });
    expect([stronger, await others(), server.requests]).toEqual([undefined, [], []]);

    const report = await translate(line(DOG, 50, 500), { model: name });
    expect(report.remote).toBe(new URL(server.url).host);
    expect(report.notices).toContainEqual(expect.stringContaining("remote server"));
  });
});
