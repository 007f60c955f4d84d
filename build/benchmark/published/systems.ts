import pLimit from "p-limit";
import type { Workshop } from "../../../main/engines/neural/workers/workshop.ts";
import { Workshops } from "../../../main/engines/neural/workers/workshops.ts";
import { imageDocuments, sourceOf } from "../../../main/formats/pdf/open/source.ts";
import type { Sighting } from "../../../main/formats/pdf/pixels/sighting.ts";
import type { Looker } from "../../../main/formats/pdf/read/page-reader.ts";
import { joinBlocks, pageText, targetText } from "../../../main/jobs/report/findings.ts";
import { translateDocument } from "../../../main/jobs/translate/translate-document.ts";
import { once } from "../../../main/support/lists.ts";
import type { LanguagePair } from "../../../shared/languages.ts";
import type { Evidence } from "../../../shared/quality.ts";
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

export const workshops = new Workshops();
const workshopFor = (pair: LanguagePair): Promise<Workshop> => workshops.prepared({ ...OPTIONS, ...pair });
const allCode = once(() => codeOf("main", "shared", "models/embedded"));
const translatorCode = once(() =>
  codeOf("main/engines/neural/guards", "main/engines/neural/inference", "models/embedded"),
);

export function translateTexts(texts: string[], pair: LanguagePair): Promise<Evidence[]> {
  return cached("texts", [translatorCode(), pair], texts, async (open) => {
    const translator = await (await workshopFor(pair)).translator(pair, OPTIONS.beam, {});
    return Promise.all(
      open.map(async (source) => {
        const { text, score, flags } = await translator.text(source);
        return { source, target: text, score, flags };
      }),
    );
  });
}

export interface TranslatedText {
  text: string;
  /** Those that lie wholly on the page. */
  segments: Evidence[];
}

/** Each page of a text PDF. */
export async function translatePages(pdf: Buffer, pair: LanguagePair): Promise<TranslatedText[]> {
  const [pages] = await cached("documents", [allCode(), pair], [pdf], async () => {
    const found: TranslatedText[] = [];
    await translateDocument((await sourceOf(pdf)).file, { ...OPTIONS, ...pair }, await workshopFor(pair), {
      tell() {},
      page({ page, segments }) {
        const own = segments.filter(({ parts }) => parts.every(({ block }) => block.startsWith(`${page.number}.`)));
        found[page.number - 1] = {
          text: pageText(page, segments),
          segments: own.map((it) => ({ source: it.source, target: targetText(it), score: it.score, flags: it.flags })),
        };
      },
    });
    return [found];
  });
  return pages;
}

function lookingWith(workshop: Workshop, look: Looker): Workshop {
  return new Proxy(workshop, {
    get(target, name: keyof Workshop) {
      const member = name === "look" ? look : target[name];
      return typeof member === "function" ? member.bind(target) : member;
    },
  });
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
  const workshop: Workshop = await workshopFor(pair);
  const outputs: Output[] = [];
  let sighting: Promise<Sighting> | undefined;
  let read = "";
  for (const keep of [(found: Sighting) => found, withoutFeatures]) {
    const look: Looker = (...view) => {
      sighting ??= workshop.look(...view);
      return sighting.then(keep);
    };
    const { file, image } = await sourceOf(bytes);
    let text = "";
    const { pdf } = await translateDocument(file, { ...OPTIONS, ...pair }, lookingWith(workshop, look), {
      tell() {},
      page({ page, segments }) {
        read = joinBlocks(page.blocks);
        text = pageText(page, segments);
      },
    });
    const render = async () => (draws && image ? (await imageDocuments()).renderAsImage(pdf, image, "png") : undefined);
    outputs.push(outputs[0]?.text === text ? outputs[0] : { text, png: await render() });
  }
  return { read, outputs };
}

/** For each image, what we read in it, and the outputs of the first two systems. */
export function translateImages(images: Buffer[], pair: LanguagePair, draws: boolean) {
  return cached("images", [allCode(), pair, draws], images, (open) =>
    pLimit(AT_ONCE).map(open, (image) => bothWays(image, pair, draws)),
  );
}
