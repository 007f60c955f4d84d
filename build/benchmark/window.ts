import type { Page } from "playwright-core";
import { median, quantile, range } from "../../main/support/lists.ts";
import { launchBrowser } from "../browser.ts";
import { inWindow } from "./in-window.ts";
import { data, printHead, printRow, run, work } from "./setup.ts";

const TRANSLATED = '.pane.target [data-page="1"] canvas[data-current=true]';
const EDITS = 15;
const SCROLLING = { frames: 600, pixels: 40 };

/** These run in the page, so that the driver's own delays are not counted. */
const AWAIT_PAGE = `(async () => { while (!document.querySelector('${TRANSLATED}')) await new Promise((go) => setTimeout(go, 20)); })()`;
const TIME_AN_EDIT = `new Promise((resolve) => addEventListener("keydown", ({ timeStamp }) => {
  const shown = () => requestAnimationFrame(() => resolve(performance.now() - timeStamp));
  new MutationObserver(shown).observe(document.querySelector('${TRANSLATED}'), { attributeFilter: ["data-print"] });
}, { once: true }))`;
const TIME_FRAMES = `(async () => {
  const [pane, gaps] = [document.querySelector(".pane.source"), []];
  let before = await new Promise(requestAnimationFrame);
  while (gaps.length < ${SCROLLING.frames}) {
    pane.scrollBy(0, gaps.length % 200 === 199 ? pane.scrollHeight / 4 : ${SCROLLING.pixels});
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
  }
  return gaps;
})()`;

async function secondsToFirstPage(page: Page, started: number): Promise<number> {
  await page.evaluate(AWAIT_PAGE);
  return (performance.now() - started) / 1000;
}

async function timeEdits(page: Page): Promise<string> {
  const times: number[] = [];
  for (const _ of range(EDITS)) {
    await page.waitForTimeout(400);
    const timing = page.evaluate<number>(TIME_AN_EDIT);
    await page.waitForTimeout(50);
    await page.keyboard.press("x");
    times.push(await timing);
  }
  return `${Math.round(median(times))} ms, at worst ${Math.round(Math.max(...times))}`;
}

async function timeFrames(page: Page): Promise<string> {
  const gaps = await page.evaluate<number[]>(TIME_FRAMES);
  const late = (100 * gaps.filter((gap) => gap > 25).length) / gaps.length;
  return `${Math.round(median(gaps))} ms a frame, ${Math.round(quantile(gaps, 0.99))} at the 99th percentile; ${late.toFixed(1)}% late`;
}

async function stop(page: Page): Promise<void> {
  await page.keyboard.press("Control+.");
  await page.waitForTimeout(12_000);
}

export async function windowTimes(runs: number): Promise<void> {
  const browser = await launchBrowser();
  const gdpr = data("journal", "gdpr.de.pdf");
  const opened = async (page: Page): Promise<number> => {
    await page.waitForTimeout(3000);
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.keyboard.press("Control+o")]);
    const started = performance.now();
    await chooser.setFiles(gdpr);
    return secondsToFirstPage(page, started);
  };
  const [cold, warm]: number[][] = [[], []];
  await inWindow(browser, [gdpr], secondsToFirstPage);
  for (const _ of range(runs)) {
    warm.push(await inWindow(browser, [], opened));
    cold.push(await inWindow(browser, [gdpr], secondsToFirstPage));
  }
  printHead("In the window", "Time");
  printRow("First translated page of gdpr, from choosing the file", `${median(warm).toFixed(1)} s`);
  printRow("The same, from starting `interline review` with it", `${median(cold).toFixed(1)} s`);
  await inWindow(browser, [gdpr], async (page) => {
    await secondsToFirstPage(page, 0);
    printRow("From a keystroke to the page, while the rest is translated", await timeEdits(page));
    await stop(page);
    printRow("The same, afterwards", await timeEdits(page));
  });
  await inWindow(browser, [data("samples", "en_scan_skew.pdf")], async (page) => {
    await secondsToFirstPage(page, 0);
    printRow("The same, on a full scanned page", await timeEdits(page));
  });
  run(["qpdf", "--empty", "--pages", gdpr, `${Array(11).fill("1-z")},1-32`, "--", work("long.pdf")]);
  await inWindow(browser, [work("long.pdf")], async (page) => {
    await secondsToFirstPage(page, 0);
    printRow("Scrolling 1,000 pages, while they are translated", await timeFrames(page));
    await stop(page);
    printRow("The same, afterwards", await timeFrames(page));
  });
  await browser.close();
}
