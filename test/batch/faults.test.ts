import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PDFName, PDFString } from "@cantoo/pdf-lib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { textDocument, writeTree } from "../../build/benchmark/faults/documents.ts";
import { killRuns } from "../../build/benchmark/faults/kills.ts";
import { runMutants } from "../../build/benchmark/faults/mutations.ts";
import { batchArguments, outputsIn, start, summaryIn, treeOf } from "../../build/benchmark/faults/runs.ts";
import { LocalRunner } from "../../main/jobs/batch/local-runner.ts";
import { range } from "../../main/support/lists.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";

const file = scratch();
const letters = { "a.pdf": await textDocument(1), "sub/b.pdf": await textDocument(1, { first: 1 }) };

test.skipIf(lacks("Linux"))("kills at random moments leave nothing damaged, missing or behind", async () => {
  expect(await killRuns(file("kills"), 3, 1)).toMatchObject({ kills: 3 });
});

test.skipIf(lacks("qpdf"))("damaged files end in a valid output or a clear error", async () => {
  const { counts, faults } = await runMutants(
    file("mutants"),
    range(44).map((seed) => 5000 + seed),
  );
  expect(faults).toEqual([]);
  expect(Math.min(counts.translated, counts.failed)).toBeGreaterThan(5);
});

test("a file that exhausts memory is ended and named, and its neighbours are done", async () => {
  const hog = await sharp({ create: { width: 8, height: 8, channels: 3, background: "white" } })
    .jpeg({ progressive: true, chromaSubsampling: "4:4:4" })
    .toBuffer();
  // A progressive JPEG is held whole, at the size that its header claims.
  for (const offset of [5, 7]) hog.writeUInt16BE(24_000, hog.indexOf("ffc2", 0, "hex") + offset);
  const input = writeTree(file("hog"), { ...letters, "hog.jpg": hog });
  const output = file("hog out");
  expect(await start(batchArguments(input, output, "--max-memory", "1200")).ended).toBe(1);
  expect(summaryIn(output).files.map(({ error }) => error?.message)).toEqual([
    undefined,
    expect.stringContaining("ran out of memory"),
    undefined,
  ]);
  expect(Object.keys(await outputsIn(output)).sort()).toEqual(Object.keys(letters));
});

test("a file that hangs is ended and named", async () => {
  const runner = new LocalRunner({ timeout: 1 }, 1);
  const input = file("silent.pdf");
  execFileSync("mkfifo", [input]);
  const options = { to: "en", device: "cpu", beam: 1, read: "auto" };
  const job = { kind: "translate", input, bytes: 0, folder: file(), name: "out.pdf", extras: {}, options };
  await expect(runner.run(job, () => {})).rejects.toThrow("no progress");
  await runner.close();
});

test.skipIf(lacks("user namespaces"))("after a full disk, the rerun completes the folder", async () => {
  const padding = Buffer.alloc(900_000, "x");
  const large = await pdfOf(line(SENTENCE, 50, 400), ({ context, resource }) =>
    resource("Pad", "P", context.stream(padding)),
  );
  const input = writeTree(file("full"), { ...letters, "large.pdf": large });
  const disk = writeTree(file("disk"), {});
  const before = treeOf(input);
  const script = `mount -t tmpfs -o size=600k small "$0" || exit
    dd if=/dev/zero of="$0/ballast" count=2000 2>/dev/null; "$@"; echo "exit $?" >&2; rm "$0/ballast"
    "$@"; echo "exit $?" >&2; cp -r "$0/out" "$0 full"
    mount -o remount,size=9m "$0"; "$@"; echo "exit $?" >&2; cp -r "$0/out" "$0 freed"`;
  const { ended, said } = start(batchArguments(input, join(disk, "out")), ["unshare", "-rm", "sh", "-c", script, disk]);
  await ended;
  expect(said().match(/exit \d+/g)).toEqual(["exit 6", "exit 1", "exit 0"]);
  expect(said()).toMatch(/cannot write large\.pdf: no space left/);
  expect(await outputsIn(`${disk} full`)).not.toHaveProperty(["large.pdf"]);
  expect(Object.keys(await outputsIn(`${disk} freed`)).sort()).toEqual(["a.pdf", "large.pdf", "sub/b.pdf"]);
  for (const name of ["a.pdf", "large.pdf", "sub/b.pdf"])
    expect(await textOf(readFileSync(join(`${disk} freed`, name)))).toMatch(/^The /);
  expect(treeOf(input)).toEqual(before);
});

const isRoot = process.getuid?.() === 0;

test.skipIf(isRoot && lacks("user namespaces"))("after an unwritable folder, the rerun completes it", async () => {
  const input = writeTree(file("barred"), letters);
  const output = file("barred out");
  // In a namespace of its own, root has to heed permissions too.
  const run = () => start(batchArguments(input, output), isRoot ? ["unshare", "-U"] : []).ended;
  mkdirSync(join(output, "sub"), { recursive: true });
  for (const folder of [output, join(output, "sub")]) chmodSync(folder, 0o555);
  expect(await run()).toBe(6);
  chmodSync(output, 0o755);
  expect(await run()).toBe(1);
  expect(summaryIn(output).files[1].error.message).toMatch(/b\.pdf: permission denied/);
  chmodSync(join(output, "sub"), 0o755);
  expect(await run()).toBe(0);
  expect(Object.keys(await outputsIn(output)).sort()).toEqual(Object.keys(letters));
});

test.skipIf(lacks("user namespaces", "strace"))(
  "with no route, a PDF is translated and gets no script run, no connection and no other file",
  async () => {
    const bait = file("bait", "secret");
    const url = PDFString.of("http://127.0.0.1:9/");
    const F = PDFString.of(bait);
    const content = `${line(SENTENCE, 50, 400)} q 200 0 0 200 50 50 cm /I Do Q /R Do ${line("ab", 50, 300, { font: "far" })}`;
    const hostile = await pdfOf(content, ({ context, catalog, pages, set, resource }) => {
      const JS = PDFString.of(`process.getBuiltinModule("fs").readFileSync("${bait}"); app.launchURL("${url}")`);
      const image = { Subtype: "Image", Width: 2, Height: 2, BitsPerComponent: 4, ColorSpace: "DeviceGray" };
      resource("XObject", "I", context.stream("ab", { ...image, F: { FS: "URL", F: url } }));
      resource("XObject", "R", context.stream("", { Subtype: "Form", BBox: [0, 0, 9, 9], F, Ref: { F, Page: 0 } }));
      const Encoding = PDFName.of(`${"../".repeat(20)}${bait}`);
      const DescendantFonts = [{ Type: "Font", Subtype: "CIDFontType2", BaseFont: Encoding }];
      resource("Font", "far", { Type: "Font", Subtype: "Type0", BaseFont: Encoding, Encoding, DescendantFonts });
      set(pages[0], "AA", { O: { S: "Launch", F, Next: { S: "URI", URI: url } } });
      set(catalog, "OpenAction", { S: "JavaScript", JS, Next: { S: "SubmitForm", F: url } });
    });
    const trace = [
      "strace",
      "-f",
      "--seccomp-bpf",
      "-qq",
      "-s",
      "4096",
      "-o",
      file("trace"),
      "-e",
      "trace=%file,%network",
    ];
    const args = ["translate", file("hostile.pdf", hostile), "-o", file("tame.pdf"), "--to", "en", "--from", "de"];
    expect(await start(args, ["unshare", "-rn", ...trace]).ended).toBe(0);
    expect(await textOf(readFileSync(file("tame.pdf")))).toMatch(/dog/);
    const calls = readFileSync(file("trace"), "utf8").split("\n");
    expect(calls.some((call) => call.includes("hostile.pdf") && call.includes("openat"))).toBe(true);
    expect(calls.filter((call) => /\bconnect\(|AF_INET/.test(call) || call.includes(bait))).toEqual([]);
    expect(calls.filter((call) => /execve\(/.test(call) && !call.includes(process.execPath))).toEqual([]);
  },
);
