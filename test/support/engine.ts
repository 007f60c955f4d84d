import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";
import { Jobs } from "../../main/jobs/translate/jobs.ts";
import { translateTexts } from "../../main/pipeline/texts.ts";

/** A folder that goes when the test file ends. Returns a function that names, and optionally writes, a file in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "interline-test-"));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  return (name = "", bytes = undefined) => {
    if (bytes !== undefined) writeFileSync(join(folder, name), bytes);
    return join(folder, name);
  };
}

/** Translates plain text as a door does, with a set of engines and any glossary or memory. */
export async function textWith(engines, pair, text, aids = {}) {
  const engine = await engines.engine(pair, { beam: 1 });
  return (await translateTexts([text], { pair, engine, aids: () => aids }))[0];
}

export const segmentOf = (source, labels = {}) => ({ id: "1.0.0", source, labels, role: "text", context: {} });

/** The real engine and model, in this process. */
export function useEngine() {
  const engine = new Jobs(() => {});
  const file = scratch();
  afterAll(() => engine.close());
  const defaults = { from: "de", to: "en", device: "cpu", beam: 1 };
  return {
    file,
    engine,
    async translate(bytes, { ending = "pdf", ...options } = {}) {
      const output = file(`out.${ending}`);
      const report = await engine.translate({
        ...defaults,
        read: "auto",
        force: true,
        input: file("in", bytes),
        output,
        ...options,
      });
      const flags = report.pages.flatMap(({ findings }) => findings.flatMap((finding) => finding.flags));
      return { out: readFileSync(output), path: output, report, flags };
    },
    async say(text, options = {}) {
      return (await engine.text({ ...defaults, ...options, lines: [text] })).lines[0].text;
    },
  };
}
