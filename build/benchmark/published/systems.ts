import pLimit from "p-limit";
import type { EngineChoice } from "../../../main/engines/engine.ts";
import { Engines } from "../../../main/engines/registry.ts";
import type { Sighting } from "../../../main/formats/pdf/pixels/sighting.ts";
import type { Looker } from "../../../main/formats/pdf/read/page-reader.ts";
import { openBytes } from "../../../main/formats/registry.ts";
import { translateDocument } from "../../../main/jobs/translate/translate-document.ts";
import { translateTexts as translatePlainTexts } from "../../../main/pipeline/texts.ts";
import { once } from "../../../main/support/lists.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import { cached, codeOf } from "./cache.ts";

export const SYSTEMS = ["End to end", "Transcript", "Cascade"];

export interface Output {
  text: string;
  /** Where the input was an image. */
  png?: Uint8Array;
}

const OPTIONS = { device: "cpu", beam: 1, read: "auto" } as const;
/** Enough documents at once for their sentences to fill a batch. */
const AT_ONCE = 24;

export const engines = new Engines();
const allCode = once(() => codeOf("main", "shared", "models/embedded"));
const translatorCode = once(() =>
  codeOf("main/engines/neural/guards", "main/engines/neural/inference", "models/embedded"),
);

export function translateTexts(texts: string[], pair: LanguagePair): Promise<{ target: string }[]> {
  return cached("texts", [translatorCode(), pair], texts, async (open) => {
    const engine = await (await engines.of(OPTIONS)).engine(pair, OPTIONS);
    const found = await translatePlainTexts(open, { pair, engine, aids: () => ({}) });
    return found.map(({ text }) => ({ target: text }));
  });
}

/** The usual engines, with another way to read pixels. */
function lookingWith(look: Looker): Engines {
  return new (class extends Engines {
    override of = (choice: EngineChoice) => engines.of(choice);
    override reader = async (choice: EngineChoice) => ({ ...(await engines.reader(choice)), look });
  })();
}

const withoutFeatures = (sighting: Sighting): Sighting => ({
  ...sighting,
  lines: sighting.lines.map((line) => ({ ...line, features: new Float32Array() })),
});

/** The whole pipeline twice on one reading: with the reader's features, and with its transcript alone. */
async function bothWays(
  bytes: Buffer,
  pair: LanguagePair,
  draws: boolean,
): Promise<{ read: string; outputs: Output[] }> {
  const reader = await engines.reader(OPTIONS);
  const outputs: Output[] = [];
  let sighting: Promise<Sighting> | undefined;
  let read = "";
  for (const keep of [(found: Sighting) => found, withoutFeatures]) {
    const look: Looker = (...view) => {
      sighting ??= reader.look(...view);
      return sighting.then((found) => keep(structuredClone(found)));
    };
    let text = "";
    const written = await translateDocument(
      await openBytes(bytes, "image"),
      { ...OPTIONS, ...pair },
      lookingWith(look),
      {
        tell() {},
        output: { ending: draws ? "png" : "pdf" },
        onPage(_, page) {
          read = page.transcript?.() ?? "";
          text = page.text();
        },
      },
    );
    outputs.push(outputs[0]?.text === text ? outputs[0] : { text, png: draws ? written.bytes : undefined });
  }
  return { read, outputs };
}

/** For each image, what we read in it, and the outputs of the first two systems. */
export function translateImages(images: Buffer[], pair: LanguagePair, draws: boolean) {
  return cached("images", [allCode(), pair, draws], images, (open) =>
    pLimit(AT_ONCE).map(open, (image) => bothWays(image, pair, draws)),
  );
}
