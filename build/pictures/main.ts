// Makes the README's pictures from a document of our own: node build/pictures/main.ts
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { interline, run, work } from "../benchmark/setup.ts";
import { launchBrowser, serveReview } from "../browser.ts";

const GAP = 16;
const save = (image: ReturnType<typeof sharp>, name: string) =>
  image.png({ palette: true }).toFile(`docs/pictures/${name}.png`);

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
const german = work("Jahresbericht.pdf");
const english = work("report.pdf");
await page.setContent(readFileSync(new URL("sample.html", import.meta.url), "utf8"));
await page.pdf({ path: german, preferCSSPageSize: true, printBackground: true });
run(interline("translate", german, "-o", english, "--to", "en"));

const pages = [german, english].map((file) => run(["pdftoppm", "-r", "110", "-png", "-singlefile", file]));
await save(sharp(pages, { join: { across: 2, shim: GAP, background: "#dfe2e7" } }), "before-after");

const server = await serveReview(work("home"), german);
await page.goto(server.address);
await page.locator(".pane.target canvas[data-current=true]").waitFor();
for (const keys of [...Array(3).fill("Control+Enter"), "F4"]) {
  await page.keyboard.press(keys);
  await page.getByText("Saved", { exact: true }).waitFor();
}
await page.locator(".finished").waitFor();
await page.locator(".suggestion").first().waitFor();
await page.waitForTimeout(3000);
await save(sharp(await page.screenshot()), "window");
await Promise.all([browser.close(), server.stop()]);
