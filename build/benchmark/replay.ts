import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { scoresOf, tally } from "../../main/jobs/report/metrics.ts";
import { Jobs } from "../../main/jobs/translate/jobs.ts";
import { splitSentences } from "../../main/language/sentences.ts";
import { data, printHead, printRow, run, work } from "./setup.ts";

const linesOf = (...path: string[]): string[] =>
  readFileSync(data(...path), "utf8")
    .trimEnd()
    .split("\n");
/** Line breaks, hyphenation and the shapes of quotation marks are the page's own. */
const lettersOf = (text: string): string => text.normalize("NFKC").replace(/[^\p{L}\p{N}]/gu, "");
const OPTIONS = { device: "cpu", beam: 1 } as const;

/** A server that knows a good translation of some texts, without tags, and has no answer for any other. */
async function replaying(pairs: [string, string][]): Promise<{ url: string; asked: Set<string> } & Disposable> {
  const known = new Map(pairs.map(([source, target]) => [source.replace(/\s/g, ""), target]));
  const asked = new Set<string>();
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return void response.writeHead(404).end();
    const { messages } = (await json(request)) as { messages: { content: string }[] };
    const text = messages[0].content
      .slice(messages[0].content.lastIndexOf("\n") + 1)
      .replace(/<\/?[gx]\d+\/?>|\s/g, "");
    asked.add(text);
    response.end(JSON.stringify({ choices: [{ message: { content: known.get(text) ?? "" } }] }));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  return { url, asked, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

/** A line is sent sentence by sentence. Where the translation has other sentences, it is shared out by length. */
function bySentence(source: string, target: string): [string, string][] {
  const [sources, targets] = (
    [
      [source, "en"],
      [target, "de"],
    ] as const
  ).map(([text, language]) => splitSentences(text, language).map(({ start, end }) => text.slice(start, end)));
  if (sources.length === targets.length) return sources.map((one, at) => [one, targets[at]]);
  const words = target.split(" ");
  let passed = 0;
  const endOf = (): number => Math.round((words.length * passed) / sources.join("").length);
  return sources.map((one) => {
    const start = endOf();
    passed += one.length;
    return [one, words.slice(start, endOf()).join(" ")];
  });
}

async function news(jobs: Jobs): Promise<void> {
  const [english, german, online] = ["en", "de", "online.de"].map((end) =>
    linesOf("text", "test", `wmt22-en-de.${end}`),
  );
  using server = await replaying(english.flatMap((line, at) => bySentence(line.trim(), online[at])));
  const { lines, notices } = await jobs.text({ ...OPTIONS, from: "en", to: "de", model: server.url, lines: english });
  const bleu = (texts: string[]): string =>
    scoresOf(texts.map((text, at) => tally(text, german[at], { cased: true }))).bleu.toFixed(2);
  const flagged = lines.filter(({ flags }) => flags.length > 0);
  printHead("WMT22, English to German", "BLEU", "Lines changed", "Lines flagged");
  printRow("Online-W", bleu(online), "", "");
  const changed = lines.flatMap(({ text }, at) => (text === online[at].trim() ? [] : [[online[at], text]]));
  printRow("Replayed", bleu(lines.map(({ text }) => text)), changed.length, `${flagged.length} of ${lines.length}`);
  const kinds = Map.groupBy(
    flagged.flatMap(({ flags }) => flags),
    (flag) => flag,
  );
  console.log([...kinds].map(([flag, all]) => `${flag}: ${all.length}`).join(", "), ...notices);
  if (process.env.INTERLINE_DEBUG) console.log(changed);
}

type OfficeSegment = Record<"document" | "from" | "to" | "source" | "reference", string>;

async function office(jobs: Jobs): Promise<void> {
  const segments = linesOf("office", "segments.jsonl").map((line): OfficeSegment => JSON.parse(line));
  printHead("Document", "References", "Their source was sent", "On the page");
  for (const [document, own] of Map.groupBy(segments, (segment) => segment.document)) {
    using server = await replaying(own.map(({ source, reference }) => [source, reference]));
    const [{ from, to }] = own;
    const files = { input: data("office", document), output: work(document), force: true };
    await jobs.translate({ ...OPTIONS, ...files, from, to, read: "auto", model: server.url });
    const written = lettersOf(run(["pdftotext", "-raw", files.output, "-"]).toString());
    const isThere = ({ reference }: OfficeSegment): boolean => written.includes(lettersOf(reference));
    const isSent = ({ source }: OfficeSegment): boolean => server.asked.has(source.replace(/\s/g, ""));
    printRow(document, own.length, own.filter(isSent).length, own.filter(isThere).length);
    for (const lost of own.filter((segment) => !isThere(segment)))
      console.log(`  ${isSent(lost) ? "lost" : "not sent"}: ${lost.source} → ${lost.reference}`);
  }
}

/** Whether a good engine's words reach the page unharmed. */
export async function replay(only?: string): Promise<void> {
  const jobs = new Jobs(() => undefined);
  for (const part of [news, office]) if (!only || only === part.name) await part(jobs);
  await jobs.close();
}
