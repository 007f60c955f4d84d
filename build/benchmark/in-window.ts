import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { serveReview } from "../browser.ts";
import { work } from "./setup.ts";

/** With prepared models, but nothing stored of any document. */
export async function inWindow<T>(
  browser: Browser,
  args: string[],
  use: (page: Page, started: number) => Promise<T>,
): Promise<T> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  page.setDefaultTimeout(300_000);
  rmSync(join(work("home"), "review"), { recursive: true, force: true });
  const started = performance.now();
  const server = await serveReview(work("home"), ...args);
  try {
    await page.goto(server.address, { waitUntil: "commit" });
    return await use(page, started);
  } finally {
    await page.close();
    await server.stop();
  }
}
