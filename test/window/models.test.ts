import { expect, test } from "vitest";
import { serveChat } from "../support/chat-server.ts";
import { line, pdfOf } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { drop, soon, useWindow } from "../support/window.ts";

const { start } = useWindow();

const GOOD = {
  "Der Hund schläft im Garten.": "The hound is asleep in the garden.",
  "Die Katze trinkt ihre Milch.": "The cat laps up her milk.",
};

test("a language model is offered at first, and once added replaces the drafts that were not touched", async () => {
  const held = Promise.withResolvers();
  using server = await serveChat(async (text) => (GOOD[text] ? held.promise.then(() => GOOD[text]) : "Gut."));
  const { page, text, retype, saved, finished, exported, rows } = await start();
  const offer = page.getByRole("region", { name: "Get better translations" });
  expect(await offer.textContent()).toMatch(/Hy-MT3.*GB · Apache-2.0 · roughly .* a page/);
  await offer.getByRole("button", { name: "Not now" }).click();
  await offer.waitFor({ state: "detached" });

  await page.getByRole("button", { name: "Languages and models" }).click();
  await offer.waitFor();
  await page.getByLabel("Address of an OpenAI-compatible server").fill(server.url);
  await page.getByRole("button", { name: "Add a server" }).click();
  await page.getByText(/improves with test-model/).waitFor();
  await page.keyboard.press("Escape");

  const sources = Object.keys(GOOD).map((source, at) => line(source, 50, 500 - 200 * at));
  await drop(page, "body", "tiere.pdf", await pdfOf(sources.join("")));
  await soon(text).toMatch(/dog/);
  await page.getByLabel("Engine").selectOption(":best");
  await page.getByText("Improving the drafts: 1 page left").waitFor();
  await rows.first().click();
  await retype("My dog naps.");
  await saved();
  held.resolve();
  await finished();
  await soon(() => rows.nth(1).textContent()).toContain("laps up");
  expect(await rows.nth(1).locator(".status").getAttribute("title")).toMatch(/^Draft by test-model/);
  expect(await textOf(await exported())).toMatch(/My dog naps.*laps up/s);

  // The quick model's wording is still to be had.
  await rows.nth(1).click();
  await page.keyboard.press("F4");
  await page
    .getByText(/The cat drinks/)
    .first()
    .waitFor();

  await page.getByLabel("Engine").selectOption(":more");
  await page.getByRole("button", { name: /^Remove test-model/ }).click();
  await page.getByRole("alert").getByRole("button", { name: "Remove" }).click();
  await offer.waitFor();
});

test("a remote server gets text only once it is chosen, and is then shown as remote", async () => {
  using server = await serveChat((text) => GOOD[text]);
  const { page, text } = await start();
  await drop(page, "body", "hund.pdf", await pdfOf(line(Object.keys(GOOD)[0], 60, 400)));
  await page.getByLabel("Engine").selectOption(":more");
  await page.getByLabel("Address of an OpenAI-compatible server").fill(`${server.url}#big:cloud`);
  await page.getByRole("button", { name: "Add a server" }).click();
  await page.getByText("Remote: used only where you choose it").waitFor();
  await page.keyboard.press("Escape");
  await soon(text).toMatch(/dog/);
  expect(server.requests).toEqual([]);

  const option = page.getByLabel("Engine").getByRole("option", { name: /\(remote\)/ });
  await page.getByLabel("Engine").selectOption(await option.getAttribute("value"));
  await page.getByText(/text is sent to the remote server 127/).waitFor();
  await soon(text).toMatch(/hound/);
});
