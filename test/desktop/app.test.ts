import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { getRequestListener } from "@hono/node-server";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { launchBrowser } from "../../build/browser.ts";
import { GRANT_CHANNEL, ORIGIN } from "../../main/doors/desktop/names.ts";
import { scratch } from "../support/engine.ts";
import { line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { lacks } from "../support/needs.ts";
import { soon } from "../support/window.ts";
import { app, emit, nativeTheme, system } from "./stand-in.ts";

vi.mock("electron", () => import("./stand-in.ts"));

/** The app's main process against a stand-in for Electron, with its real page in Chromium. The tests run in order. */
describe.skipIf(lacks("chromium"))("the desktop app", () => {
  const file = scratch();
  const item = (id) => system.menu.getMenuItemById(id);
  const enabled = (...ids) => ids.map((id) => item(id).enabled);
  const translation = () => page.locator(".target .editor").textContent();
  const document = async (name, text) => file(name, await pdfOf(line(text, 50, 300)));
  let browser;
  let page;
  let server;
  let window;

  beforeAll(async () => {
    system.locale = "de";
    vi.stubEnv("INTERLINE_HOME", file("home"));
    process.argv = ["Interline", await document("hund.pdf", SENTENCE)];
    await import("../../main/doors/desktop/main.ts");
    window = await vi.waitUntil(() => system.windows[0]);
    // Chromium does not know the app's own scheme.
    server = createServer(getRequestListener(system.serve, { overrideGlobalObjects: false })).listen(0, "127.0.0.1");
    await once(server, "listening");
    browser = await launchBrowser();
    page = await browser.newPage({ locale: system.locale });
    await page.goto(`http://127.0.0.1:${server.address().port}/`);
  });
  afterAll(async () => {
    await browser.close();
    server.close();
    if (!window.isClosed) window.destroy();
  });

  test("opens the file that it was started with in a sandboxed window, under menus in the system's language", async () => {
    await soon(translation).toMatch(/dog/);
    expect(window.address).toBe(`${ORIGIN}/`);
    expect(window.options.webPreferences).toMatchObject({
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
    });
    expect([item("merge").label, system.recent]).toEqual(["Mit dem nächsten verbinden", [file("hund.pdf")]]);
  });

  test("greys out the menu items that do not apply", async () => {
    await soon(() => enabled("exportPdf", "confirm", "undo", "transcribe")).toEqual([true, true, false, false]);
    item("shortcuts").click();
    await soon(() => enabled("open", "confirm", "undo")).toEqual([false, false, true]);
    await page.keyboard.press("Escape");
    await soon(() => enabled("close")).toEqual([true]);
    item("close").click();
    await soon(() => enabled("open", "exportPdf", "confirm")).toEqual([true, false, false]);
    item("theme").click();
    await soon(() => nativeTheme.themeSource).toBe("light");
  });

  test("opens what is chosen in its dialog, what the system hands over, and what a second start names", async () => {
    system.answers.push(await document("katze.pdf", "Die Katze schläft im Garten."));
    item("open").click();
    await soon(translation).toMatch(/cat/);
    expect(system.dialogs.at(-1).filters[0].extensions).toContain("pdf");
    expect(emit(app, "open-file", await document("kinder.pdf", "Die Kinder spielen im Haus."))).toBe(true);
    await soon(translation).toMatch(/children/);
    window.minimized = true;
    emit(app, "second-instance", [], "", { document: file("hund.pdf") });
    await soon(translation).toMatch(/dog/);
    expect(window.minimized).toBe(false);
  });

  test("exports where its dialog says, but never over the original", async () => {
    const original = readFileSync(file("hund.pdf"));
    system.answers.push(file("hund.pdf"), file("dog.pdf"));
    item("exportPdf").click();
    await page.getByRole("alert").waitFor();
    item("exportPdf").click();
    await page.getByText("dog.pdf wurde exportiert").waitFor();
    expect(system.dialogs.at(-1).defaultPath).toBe(file("hund.en.pdf"));
    expect(await textOf(readFileSync(file("dog.pdf")))).toMatch(/dog/);
    expect(readFileSync(file("hund.pdf")).equals(original)).toBe(true);
  });

  test("lets its page reach nothing but its own files, and only that page name a dropped file", () => {
    const isCancelled = (url) => {
      const answer = vi.fn();
      system.filter({ url }, answer);
      return answer.mock.lastCall[0].cancel;
    };
    expect([`${ORIGIN}/window.js`, "https://elsewhere.test/"].map(isCancelled)).toEqual([false, true]);
    expect(emit(window.webContents, "will-navigate")).toBe(true);
    const mainFrame = { origin: ORIGIN };
    const grant = (senderFrame) => system.channels.get(GRANT_CHANNEL)({ sender: { mainFrame }, senderFrame }, file());
    expect([grant(mainFrame).folder, grant({ origin: ORIGIN })]).toEqual([true, null]);
  });

  test("reloads a page that has crashed, and asks when it does so again", async () => {
    for (const reloads of [1, 2]) {
      emit(window.webContents, "render-process-gone", { reason: "crashed" });
      await soon(() => window.reloads).toBe(reloads);
    }
    expect(system.dialogs.filter(({ buttons }) => buttons)).toMatchObject([{ buttons: ["Neu laden", "Beenden"] }]);
  });

  test("asks before it closes over an edit that cannot be stored, and closes by itself once it is", async () => {
    vi.useFakeTimers({ toFake: ["Date", "setTimeout"] });
    window.isStoring = true;
    window.close();
    await vi.advanceTimersByTimeAsync(6000);
    expect([window.isClosed, system.dialogs.at(-1).message]).toEqual([
      false,
      expect.stringMatching(/nicht gespeichert/),
    ]);
    window.close();
    await vi.advanceTimersByTimeAsync(1000);
    vi.useRealTimers();
    expect(window.isClosed).toBe(false);
    window.close();
    window.isStoring = false;
    await system.exit.promise;
    expect(window.isClosed).toBe(true);
  });
});
