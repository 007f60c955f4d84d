import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { withPdfjs } from "../../../main/formats/pdf/objects/pdfjs.ts";
import { range } from "../../../main/support/lists.ts";
import { type BatchFile, remarksOf } from "../../../shared/batch.ts";
import { messageOf } from "../../../shared/errors.ts";
import { randomFrom, writeTree } from "./documents.ts";
import { mutate } from "./mutate.ts";
import { originals } from "./originals.ts";
import { batchArguments, start, summaryIn } from "./runs.ts";

/** Text PDFs have the most structure to get wrong, so they come up more often. */
const WEIGHTS: Record<string, number> = { "furnished.pdf": 8, "font.pdf": 4, "plain.pdf": 3 };
const HANG_OR_CRASH = /no progress|its process/;
/** What JavaScript says of a mistake in a program, which tells a user nothing. */
const OBSCURE =
  /undefined|null\b|NaN|Infinity|not a function|not iterable|call stack|Invalid (?:typed )?(?:array|string)|out of (?:range|bounds)|Expected |\[object/;

/** Another program's view of a PDF's structure: 0 is sound, 3 has warnings and 2 errors. */
const qpdf = (path: string) => spawnSync("qpdf", ["--check", path], { encoding: "utf8" });

async function checkOutput({ input, output, pages, failedPages = [] }: BatchFile): Promise<void> {
  if (!output.endsWith(".pdf")) return void (await sharp(output).raw().toBuffer());
  await withPdfjs(new Uint8Array(readFileSync(output)), async (document) => {
    if (document.numPages !== pages) throw new Error(`it has ${document.numPages} of ${pages} pages`);
    for (const index of range(document.numPages)) {
      const page = await document.getPage(index + 1);
      // A page that is reported as kept in the original keeps its damage too.
      if (!failedPages.some((failed) => failed.page === page.pageNumber)) await page.getTextContent();
    }
  });
  // Damage that does no harm to the translation, such as a broken picture, stays as it was.
  const { status, stderr } = qpdf(output);
  if (status && !qpdf(input).status) throw new Error(`qpdf faults it, but not the input: ${stderr}`);
}

async function faultOf(file: BatchFile): Promise<string | undefined> {
  const remarks = remarksOf(file).join(" ");
  if (file.error?.kind === "bug" || HANG_OR_CRASH.test(remarks) || OBSCURE.test(remarks)) return remarks;
  if (file.error) return undefined;
  return checkOutput(file).then(
    () => undefined,
    (error) => `the output is not valid: ${messageOf(error)}`,
  );
}

/** Has one batch translate the mutants with these seeds, and checks how each ended. */
export async function runMutants(folder: string, seeds: number[]) {
  const pool = (await originals()).flatMap((original) => range(WEIGHTS[original[0]] ?? 1).map(() => original));
  const input = join(folder, "in");
  const output = join(folder, "out");
  for (const seed of seeds) {
    const [name, bytes] = pool[seed % pool.length];
    writeTree(input, { [`${seed} ${name}`]: await mutate(name, bytes, randomFrom(seed)) });
  }
  await start(batchArguments(input, output, "--timeout", "60")).ended;
  const { files, counts } = summaryIn(output);
  const faults = [] as string[];
  for (const file of files) {
    const fault = await faultOf(file);
    if (fault) faults.push(`${file.name}: ${fault}`);
  }
  return { counts, faults };
}
