import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PDFRawStream } from "@cantoo/pdf-lib";
import { openPdf } from "../../../main/formats/pdf/objects/file.ts";
import { at } from "../../../main/formats/pdf/objects/objects.ts";
import { withPdfjs } from "../../../main/formats/pdf/objects/pdfjs.ts";
import { digestOf } from "../../../main/support/digest.ts";
import { builtFile } from "../../../main/support/folders.ts";
import { range, remember } from "../../../main/support/lists.ts";
import type { Summary } from "../../../shared/batch.ts";

export interface Started {
  child: ChildProcess;
  /** Standard error so far. */
  said(): string;
  ended: Promise<number | null>;
}

/** Starts the command in a process group of its own, perhaps through a `wrapper` such as strace. */
export function start(args: string[], wrapper: string[] = []): Started {
  const [program, ...rest] = [...wrapper, process.execPath, builtFile("interline.js"), ...args];
  const env = { ...process.env, INTERLINE_DEBUG: "" };
  const child = spawn(program, rest, { detached: true, env, stdio: ["ignore", "ignore", "pipe"] });
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    said += text;
  });
  return { child, said: () => said, ended: once(child, "close").then(([code]) => code) };
}

export const batchArguments = (input: string, output: string, ...more: string[]): string[] => [
  ...["batch", input, "-o", output, "--from", "de", "--to", "en", "--device", "cpu"],
  ...more,
];

export const summaryIn = (output: string): Summary =>
  JSON.parse(readFileSync(join(output, "interline-summary.json"), "utf8"));

export async function until(condition: () => unknown, seconds = 200): Promise<void> {
  for (const end = Date.now() + 1000 * seconds; !(await condition()); await sleep(20))
    if (Date.now() > end) throw new Error(`Gave up waiting for ${condition}`);
}

/** The digest of every file under a folder, by name. */
export function treeOf(folder: string, isLeftOut = (_: string) => false): Record<string, string> {
  const under = (prefix: string): [string, string][] =>
    readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry): [string, string][] => {
      const name = prefix + entry.name;
      if (isLeftOut(name)) return [];
      return entry.isDirectory()
        ? under(`${name}/`)
        : entry.isFile()
          ? [[name, digestOf(readFileSync(join(folder, name)))]]
          : [];
    });
  return Object.fromEntries(existsSync(folder) ? under("") : []);
}

/** A PDF's text with its places, and its images. The bytes themselves vary with the order in which pages were done. */
export async function contentOf(bytes: Uint8Array): Promise<string> {
  const { context } = await openPdf(Buffer.from(bytes));
  const images = context
    .enumerateIndirectObjects()
    .flatMap(([, object]) => (object instanceof PDFRawStream && at(object, "Width") ? digestOf(object.contents) : []));
  const pages = await withPdfjs(new Uint8Array(bytes), (document) =>
    Promise.all(range(document.numPages).map(async (page) => (await document.getPage(page + 1)).getTextContent())),
  );
  const texts = pages.map(({ items }) => items.map((item) => "str" in item && [item.str, item.transform]));
  return digestOf([texts, images.sort()]);
}

const contents = new Map<string, Promise<string>>();

/** What all files hold, but for the ledger and the summaries. So a temporary file would be among them. */
export async function outputsIn(folder: string, isLeftOut = (_: string) => false): Promise<Record<string, string>> {
  const outputs: Record<string, string> = {};
  for (const [name, digest] of Object.entries(treeOf(folder, isLeftOut))) {
    if (/^(?:interline-summary\.\w+|\.interline\/ledger\.sqlite)$/.test(name)) continue;
    const read = () => contentOf(readFileSync(join(folder, name)));
    outputs[name] = name.endsWith(".pdf") ? await remember(contents, digest, read) : digest;
  }
  return outputs;
}

/** Linux only. */
export function childrenOf(pid: number | undefined): number[] {
  const path = `/proc/${pid}/task/${pid}/children`;
  return existsSync(path) ? readFileSync(path, "utf8").split(" ").filter(Boolean).map(Number) : [];
}
