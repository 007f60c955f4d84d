import { execFile, spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { _electron } from "playwright-core";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratch } from "../support/engine.ts";
import { LETTER, line, pdfOf, SENTENCE } from "../support/fixtures.ts";
import { textOf } from "../support/inspect.ts";
import { imageOf, scanOf } from "../support/scans.ts";

const MAC = "mac-arm64/Interline.app/Contents";
const LAYOUT = {
  linux: { app: "linux-unpacked/interline-desktop", command: "linux-unpacked/resources/bin/interline" },
  win32: { app: "win-unpacked/Interline.exe", command: "win-unpacked/resources/bin/interline.cmd" },
  darwin: {
    app: `${MAC}/MacOS/Interline`,
    command: `${MAC}/Resources/bin/interline`,
    fused: `${MAC}/Frameworks/Electron Framework.framework/Electron Framework`,
  },
}[process.platform];

const file = scratch();
const environment = () => ({ ...process.env, INTERLINE_HOME: file("home") });
const soon = (read) => expect.poll(read, { timeout: 90_000 });

describe("the shipped build", () => {
  test("has its fuses set", () => {
    const sentinel = "dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX";
    const binary = readFileSync(join("release", LAYOUT.fused ?? LAYOUT.app));
    const wire = binary.indexOf(sentinel) + sentinel.length + 2;
    const [runAsNode, , nodeOptions, inspect, integrity, onlyAsar, , fileProtocol] = binary.toString(
      "latin1",
      wire,
      wire + 8,
    );
    expect([runAsNode, integrity, onlyAsar]).toEqual(["1", "1", "1"]);
    expect([nodeOptions, inspect, fileProtocol]).toEqual(["0", "0", "0"]);
  });

  test.each([
    ["text", () => pdfOf(LETTER)],
    ["scan", async () => scanOf(await imageOf(LETTER), { quality: 85 })],
  ])("translates a %s PDF on its command line", async (kind, make) => {
    const input = file(`a ${kind}.pdf`, await make());
    const output = file(`a ${kind}.en.pdf`);
    const command = `"${resolve("release", LAYOUT.command)}" translate "${input}" -o "${output}" --to en`;
    const run = () => spawnSync(command, { shell: true, env: environment(), encoding: "utf8" });
    expect(run()).toMatchObject({ status: 0 });
    expect(await textOf(readFileSync(output))).toMatch(/children/);
    // The output exists by now, and the exit code must come through the wrapper.
    expect(run().status).toBe(6);
  });
});

describe("the window", () => {
  const executablePath = resolve("release/inspectable", LAYOUT.app);

  async function start(...args) {
    const app = await _electron.launch({ executablePath, args, env: environment(), chromiumSandbox: true });
    onTestFinished(() => app.close().catch(() => {}));
    const page = await app.firstWindow();
    const editor = page.getByRole("textbox", { name: "Translation" });
    const choose = (name) =>
      app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).click(), name);
    return { app, page, editor, choose };
  }

  test("opens, translates, keeps an edit through quitting, and exports", async () => {
    const letter = file("Brief.pdf", await pdfOf(LETTER));
    const output = file("Letter.pdf");
    const first = await start(letter);
    await soon(() => first.editor.inputValue()).toMatch(/^General provisions$/i);
    await first.page.locator(".pane.target canvas[data-current=true]").waitFor();
    // Electron itself answers the page's refusal to unload.
    first.page.on("dialog", () => {});
    await first.editor.selectText();
    await first.page.keyboard.type("Ground rules");
    await first.app.close();

    const { app, page, editor, choose } = await start();
    await page.getByRole("button", { name: /^Brief\.pdf/ }).waitFor();
    await app.evaluate(
      ({ dialog }, [input, filePath]) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [input] });
        dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      },
      [letter, output],
    );
    await choose("open");
    await soon(() => editor.inputValue()).toBe("Ground rules");
    await choose("exportPdf");
    await soon(() => existsSync(output)).toBe(true);
    expect(await textOf(readFileSync(output))).toMatch(/^Ground rules .*children/);
    await app.close();

    const kept = readdirSync(file("home/window"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => readFileSync(join(entry.parentPath, entry.name)));
    for (const encoding of ["utf8", "utf16le"])
      expect(Buffer.concat(kept).includes("Ground rules", 0, encoding)).toBe(false);
  });

  test("takes over a second start's document, and gives its page nothing but the bridge", async () => {
    const { page, editor } = await start();
    await page.getByText("Open a document").waitFor();
    const note = file("Notiz.pdf", await pdfOf(line(SENTENCE, 50, 300)));
    await promisify(execFile)(executablePath, [note], { env: environment() });
    await soon(() => editor.inputValue()).toMatch(/dog/);
    const seen = await page.evaluate(async () => ({
      node: typeof require + typeof process,
      bridge: Object.keys(interline),
      madeUp: await interline.grant(new File([], "Notiz.pdf")),
      opened: open("/"),
      notifications: await Notification.requestPermission(),
    }));
    expect(seen).toEqual({
      node: "undefinedundefined",
      bridge: ["grant"],
      madeUp: null,
      opened: null,
      notifications: "denied",
    });
  });
});
