import type { PDFDocumentLoadingTask, PDFDocumentProxy } from "pdfjs-dist";
import { call } from "../link.ts";

export type Side = "source" | "target";

export interface Order {
  document: string;
  page: number;
  side: Side;
  /** In device pixels. */
  width: number;
  /** Lower goes first. */
  rank: number;
  signal: AbortSignal;
}

const AT_ONCE = 2;
const PAUSE_MS = 80;
const MOST_PIXELS = 16_000_000;

let library: ReturnType<typeof loadLibrary> | undefined;
const waiting: { rank: number; go(): void }[] = [];
let painting = 0;

async function loadLibrary() {
  const pdfjs = await import("pdfjs-dist/legacy/build/pdf.mjs");
  pdfjs.GlobalWorkerOptions.workerSrc = "pdfjs/worker.mjs";
  return { pdfjs, worker: new pdfjs.PDFWorker({ verbosity: 0 }) };
}

export function warmUp(): ReturnType<typeof loadLibrary> {
  library ??= loadLibrary();
  return library;
}

let pause: PromiseWithResolvers<void> | undefined;
let pauseTimer: number | undefined;

export function noteScrolling(): void {
  pause ??= Promise.withResolvers();
  clearTimeout(pauseTimer);
  pauseTimer = setTimeout(() => {
    pause?.resolve();
    pause = undefined;
  }, PAUSE_MS);
}

/** pdf.js paints on the thread that scrolls, so painting waits for this, as does whatever else can. */
export async function scrollingPause(): Promise<void> {
  await pause?.promise;
}

export async function openPdf(data: Uint8Array): Promise<PDFDocumentLoadingTask> {
  const { pdfjs, worker } = await warmUp();
  const folder = (name: string): string => new URL(`pdfjs/${name}/`, location.href).href;
  return pdfjs.getDocument({
    data: data.slice(),
    worker,
    verbosity: 0,
    cMapUrl: folder("cmaps"),
    standardFontDataUrl: folder("standard_fonts"),
    wasmUrl: folder("wasm"),
    iccUrl: folder("iccs"),
  });
}

export async function paintPage(
  pdf: PDFDocumentProxy,
  page: number,
  width: number,
  signal: AbortSignal,
): Promise<ImageBitmap> {
  const sheet = await pdf.getPage(page);
  const natural = sheet.getViewport({ scale: 1 });
  const viewport = sheet.getViewport({
    scale: Math.min(width / natural.width, Math.sqrt(MOST_PIXELS / natural.width / natural.height)),
  });
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.round(viewport.width),
    height: Math.max(1, Math.round(viewport.height)),
  });
  const rendering = sheet.render({ canvas, viewport });
  rendering.onContinue = (goOn: () => void) => scrollingPause().then(signal.aborted ? () => rendering.cancel() : goOn);
  await rendering.promise;
  return createImageBitmap(canvas);
}

async function draw({ document: id, page, side, width, signal }: Order): Promise<ImageBitmap> {
  await scrollingPause();
  signal.throwIfAborted();
  const [data] = await Promise.all([call("proof", { document: id, page, side }), warmUp()]);
  signal.throwIfAborted();
  const task = await openPdf(data);
  try {
    return await paintPage(await task.promise, 1, width, signal);
  } finally {
    void task.destroy();
  }
}

/** Paints a few pages at a time, so that what is in view is not held up by what has been scrolled past. */
export async function paint(order: Order): Promise<ImageBitmap> {
  // The page being edited does not wait for thumbnails.
  if (painting >= AT_ONCE + Number(order.rank === 0))
    await new Promise<void>((go) => waiting.push({ rank: order.rank, go }));
  else painting++;
  try {
    return await draw(order);
  } finally {
    const next = waiting.sort((a, b) => a.rank - b.rank).shift();
    if (next) next.go();
    else painting--;
  }
}
