import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { decode, encode } from "@msgpack/msgpack";
import { afterAll, afterEach, beforeAll, expect } from "vitest";
import { launchBrowser, serveReview } from "../../build/browser.ts";
import { scratch } from "./engine.ts";

const PATIENCE = { timeout: Number(process.env.PATIENCE_MS ?? 60_000) };

export const soon = (read) => expect.poll(read, PATIENCE);

export const drop = (page, selector, name, bytes) =>
  page.locator(selector).evaluate(
    (element, [name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
      element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );

/** Asks a server as its window would. */
async function ask({ address }, method, parameters = {}) {
  const response = await fetch(`${address}api/${method}`, { method: "POST", body: encode(parameters) });
  return decode(await response.arrayBuffer()).result;
}

function handlesOf(page) {
  const editor = page.locator(".target .editor");
  return {
    page,
    editor,
    text: () => editor.textContent(),
    rows: page.locator(".row"),
    statuses: () => page.locator(".row").evaluateAll((rows) => rows.map(({ dataset }) => dataset.status)),
    type: (text) => page.keyboard.type(text),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    saved: () => page.getByText("Saved", { exact: true }).waitFor(),
    finished: () => page.locator(".finished").waitFor(),
    async retype(text) {
      await page.keyboard.press("Control+a");
      await page.keyboard.type(text);
    },
    async exported() {
      const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("Control+s")]);
      return readFileSync(await download.path());
    },
    /** Holds back the answers to one kind of request until the returned function is called. */
    async delay(method) {
      const { promise, resolve } = Promise.withResolvers();
      await page.route(`**/api/${method}`, (route) => promise.then(() => route.continue()).catch(() => {}));
      return resolve;
    },
  };
}

/** A real `interline review` in a real browser. A test fails if the page throws, or asks any other address. */
export function useWindow() {
  const file = scratch();
  const servers = [];
  const complaints = [];
  let browser;
  let shared;
  beforeAll(async () => {
    // Preparing the model takes longer than most tests, so they share that.
    mkdirSync(file("home"));
    for (const name of ["graphs", "code", "devices"]) {
      const prepared = join(process.env.INTERLINE_HOME, name);
      mkdirSync(prepared, { recursive: true });
      symlinkSync(prepared, file(`home/${name}`), "junction");
    }
    browser = await launchBrowser();
  });
  afterAll(() => Promise.all([browser.close(), shared?.stop()]));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    await Promise.all(servers.splice(0).map((server) => server.stop()));
    for (const { id } of shared ? (await ask(shared, "overview")).recents : [])
      await ask(shared, "forget", { document: id });
    expect(complaints.splice(0)).toEqual([]);
  });

  const newContext = (options = {}) => browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });

  /** A tab on a server. Tabs in one `context` are of one browser. */
  async function visit(server, context) {
    const page = await context.newPage();
    page.setDefaultTimeout(PATIENCE.timeout);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && complaints.push(message.text()));
    const own = [`${new URL(server.address).origin}/`, "data:"];
    page.on(
      "request",
      (request) => own.some((start) => request.url().startsWith(start)) || complaints.push(request.url()),
    );
    await page.goto(server.address);
    return { server, context, ...handlesOf(page) };
  }

  async function serve(...args) {
    const server = await serveReview(file("home"), ...args);
    servers.push(server);
    return server;
  }

  /** Starts a server of the test's own with these arguments. */
  const start = async (...args) => visit(await serve(...args), await newContext());

  /** The start page of a server that the tests of a file share, which is quicker. `options` are the browser's. */
  async function home(options) {
    shared ??= await serveReview(file("home"));
    const tab = await visit(shared, await newContext(options));
    await tab.page.locator(".drop-zone").waitFor();
    return tab;
  }

  /** Opens a document there, and waits for its first translation. */
  async function open(bytes, { name = "document.pdf", ...options } = {}) {
    const tab = await home(options);
    await drop(tab.page, "body", name, bytes);
    await tab.editor.waitFor();
    return tab;
  }

  return { file, serve, visit, start, home, open };
}
