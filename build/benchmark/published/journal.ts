import { fromRaster, resized } from "../../../main/formats/pdf/pixels/sharp.ts";
import { scoresOf, tally } from "../../../main/jobs/report/metrics.ts";
import { accuracyOf, tallyReading } from "../../../main/jobs/report/transcript.ts";
import { openEdition, readEdition } from "../../../main/jobs/scoring/edition.ts";
import { PAGE_TYPES } from "../../../shared/report.ts";
import { greyPage } from "../poppler.ts";
import { sampleOf } from "../random.ts";
import { data, run } from "../setup.ts";
import type { Choice } from "./corpora.ts";
import { BLEU_HEAD, bleuCells, keepOutputs, type Table } from "./results.ts";
import { engines, SYSTEMS, translateImages, translateTexts } from "./systems.ts";
import { tesseract } from "./tesseract.ts";

const PAIR = { from: "de", to: "en" } as const;
/** The other act is older than the model, which has probably met its text. */
export const ACT = "nis2";
const RESOLUTIONS = [300, 150, 72];
/** Tesseract gets coarser pages enlarged, as the baseline's does. */
const COARSEST = 140;
const ZOOM = 3;

export const editionOf = async (path: string) =>
  readEdition(await openEdition(path), () => true, { look: engines.look, path: "text", step() {} });

async function rowsOf(name: string, pages: number[], dpi: number, truths: string[]) {
  const [german, english] = [PAIR.from, PAIR.to].map((language) => data("journal", `${ACT}.${language}.pdf`));
  const references = pages.map((page) => run(["pdftotext", "-f", `${page}`, "-l", `${page}`, english, "-"]).toString());
  const zoom = dpi < COARSEST ? ZOOM : 1;
  const [scans, enlarged]: Buffer[][] = [[], []];
  for (const page of pages) {
    const raster = greyPage(german, page, dpi / 72);
    scans.push(await fromRaster(raster).withDensity(dpi).png().toBuffer());
    enlarged.push(
      await fromRaster(await resized(raster, zoom))
        .png({ compressionLevel: 1 })
        .toBuffer(),
    );
  }
  const recognised = (await tesseract(enlarged, PAIR.from, ["--dpi", `${zoom * dpi}`])).map((page) =>
    page.map(({ text }) => text),
  );
  const translated = (await translateTexts(recognised.flat(), PAIR)).map(({ target }) => target);
  const ours = await translateImages(scans, PAIR, false);
  const outputs = [
    ...[0, 1].map((way) => ours.map((found) => found.outputs[way].text)),
    recognised.map(({ length }) => translated.splice(0, length).join("\n")),
  ];
  const readings = [ours.map(({ read }) => read), recognised.map((page) => page.join("\n"))];
  const kept = { source: truths, reference: references, "read by us": readings[0], "read by Tesseract": readings[1] };
  for (const [file, texts] of Object.entries(kept)) keepOutputs(name, file, texts);
  for (const [which, system] of SYSTEMS.entries()) keepOutputs(name, system, outputs[which]);

  const tallies = outputs.map((texts) => texts.map((text, at) => tally(text, references[at])));
  const accuracies = readings.map((texts) => accuracyOf(texts.map((text, at) => tallyReading(text, truths[at]))));
  return [
    [name, pages.length, ...bleuCells(tallies.map((own) => own.map(({ words }) => words)))],
    [name, ...[...tallies.map(scoresOf), ...accuracies].map(({ chrf }) => chrf.toFixed(1))],
  ];
}

export async function journalTables(choice: Choice): Promise<Table[]> {
  if (choice.training) return [];
  const edition = await editionOf(data("journal", `${ACT}.${PAIR.from}.pdf`));
  const rows: (string | number)[][][] = [];
  for (const dpi of RESOLUTIONS) {
    for (const type of PAGE_TYPES) {
      const all = edition.flatMap((page, index) => (page?.type === type ? [index + 1] : []));
      const name = `${dpi} dpi, ${type}`;
      const pages = sampleOf(all, choice.pages, type);
      const truths = pages.map((page) => edition[page - 1]?.text ?? "");
      if (pages.length > 0 && name.match(choice.only ?? "")) rows.push(await rowsOf(name, pages, dpi, truths));
    }
  }
  return [
    { name: "journal", head: ["Pages", "n", ...BLEU_HEAD], rows: rows.map(([bleu]) => bleu) },
    {
      name: "journal by chrF",
      head: ["Pages", ...SYSTEMS, "Our reading", "Tesseract's reading"],
      rows: rows.map(([, chrf]) => chrf),
    },
  ];
}
