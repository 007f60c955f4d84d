import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { PDFDocument } from "@cantoo/pdf-lib";
import { Engines } from "../../main/engines/registry.ts";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { openSource } from "../../main/formats/pdf/open/source.ts";
import { textOf } from "../../main/formats/pdf/page.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { frame, transformBox } from "../../shared/geometry.ts";
import { data, interline, measure, printHead, printRow, run, work } from "./setup.ts";

/** Writes the lines found in each scan among the samples, to be checked against its pages. */
export async function linesOfScans(): Promise<void> {
  printHead("Scan", "Lines found", "Output size against input");
  const engines = new Engines();
  for (const name of readdirSync(data("samples")).filter((file) => /scan|curves/.test(file))) {
    const input = data("samples", name);
    const output = work(name);
    const { file } = await openSource(input);
    const reader = new PageReader(file, "auto", engines.look);
    const lines: string[] = [];
    for (const page of file.pages) {
      const { blocks } = arrangePage(
        page.number,
        transformBox(page.box, frame(0)),
        await reader.read(page, undefined),
        false,
      );
      lines.push(
        ...blocks
          .filter(({ role }) => role !== "marker")
          .flatMap((block) => block.lines.map(({ runs }) => textOf(runs))),
      );
    }
    writeFileSync(work(name.replace(".pdf", ".lines.txt")), lines.join("\n"));
    if (!name.startsWith("nl"))
      run(interline("translate", input, "-o", output, "--to", name.startsWith("en") ? "de" : "en"));
    printRow(
      name.replace(".pdf", ""),
      lines.length,
      name.startsWith("nl") ? "" : (statSync(output).size / statSync(input).size).toFixed(2),
    );
  }
  await engines.close();
}

/** One page of the journal at resolutions up to the limit. */
export async function memoryOfScans(): Promise<void> {
  printHead("A4 page", "Seconds", "Peak MB");
  for (const [dpi, kind] of [
    [600, "gray"],
    [1200, "gray"],
    [2400, "gray"],
    [2400, "mono"],
  ] as const) {
    run([
      "pdftoppm",
      `-${kind}`,
      "-r",
      String(dpi),
      "-f",
      "27",
      "-l",
      "27",
      "-singlefile",
      data("journal", "nis2.de.pdf"),
      work("large"),
    ]);
    const pnm = readFileSync(work(kind === "gray" ? "large.pgm" : "large.pbm"));
    const [header, Width, Height] = /^P\d\s(\d+)\s(\d+)\s(?:255\s)?/.exec(pnm.toString("latin1", 0, 40)) ?? [""];
    const document = await PDFDocument.create();
    const { node } = document.addPage([595, 842]);
    const { context } = document;
    const samples = kind === "gray" ? { BitsPerComponent: 8 } : { BitsPerComponent: 1, Decode: [1, 0] };
    const entries = {
      Subtype: "Image",
      Width: Number(Width),
      Height: Number(Height),
      ColorSpace: "DeviceGray",
      Filter: "FlateDecode",
      ...samples,
    };
    const name = node.newXObject(
      "Scan",
      context.register(context.stream(deflateSync(pnm.subarray(header.length), { level: 1 }), entries)),
    );
    node.addContentStream(context.register(context.stream(`595 0 0 842 0 0 cm ${name} Do`)));
    writeFileSync(work("large.pdf"), await document.save());
    const { seconds, megabytes } = measure(
      interline("translate", work("large.pdf"), "-o", work("large.en.pdf"), "--to", "en", "--force"),
    );
    printRow(`${dpi} dpi, ${kind === "gray" ? "grey" : "black and white"}`, seconds.toFixed(1), megabytes);
  }
}
