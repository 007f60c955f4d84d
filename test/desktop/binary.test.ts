import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { cpSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { strToU8, zipSync } from "fflate";
import { afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { installElectron, installedElectron } from "../../main/doors/desktop/binary.ts";
import { COMMAND } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lacks } from "../support/needs.ts";

const file = scratch();
const { version } = JSON.parse(readFileSync("node_modules/electron/package.json", "utf8"));
const ZIP = zipSync({ version: strToU8(version), electron: strToU8("the binary") });

afterEach(() => vi.unstubAllEnvs());

/** Electron's real package, told to expect our archive from a mirror that answers as `answer` does. */
async function packageWith(name, answer) {
  const folder = file(`${name}/electron`);
  for (const part of ["package.json", "install.js"]) cpSync(`node_modules/electron/${part}`, `${folder}/${part}`);
  symlinkSync(realpathSync("node_modules"), `${folder}/node_modules`);
  const archive = `electron-v${version}-${process.platform}-${process.arch}.zip`;
  writeFileSync(
    `${folder}/checksums.json`,
    JSON.stringify({ [archive]: createHash("sha256").update(ZIP).digest("hex") }),
  );
  const mirror = createServer((_, response) => answer(response)).listen(0, "127.0.0.1");
  await once(mirror, "listening");
  onTestFinished(() => mirror.close().closeAllConnections());
  vi.stubEnv("ELECTRON_MIRROR", `http://127.0.0.1:${mirror.address().port}/`);
  vi.stubEnv("electron_config_cache", file(`${name}/cache`));
  return folder;
}

describe.skipIf(lacks("Linux"))("Electron's binary", () => {
  test("is fetched however slowly it comes, and again for a new version", async () => {
    const patience = 5000;
    const folder = await packageWith("slow", (response) => {
      response.write(ZIP.subarray(0, 10));
      setTimeout(() => response.end(ZIP.subarray(10)), patience + 500);
    });
    expect(installedElectron(folder)).toBeUndefined();
    expect(readFileSync(await installElectron(folder, patience), "utf8")).toBe("the binary");
    writeFileSync(`${folder}/package.json`, JSON.stringify({ version: "99.0.0" }));
    expect(installedElectron(folder)).toBeUndefined();
  });

  test.each([
    ["silent", () => {}, 1000],
    ["refusing", (response) => response.writeHead(403).end(), 60_000],
    ["corrupt", (response) => response.end("not the archive"), 60_000],
  ])("is given up on when the mirror is %s", async (name, answer, patience) => {
    expect(await installElectron(await packageWith(name, answer), patience)).toBeUndefined();
  });

  test("is not needed without a display: the window is served instead", async () => {
    // With no programs on its path, it can start no browser.
    const child = spawn(process.execPath, [COMMAND], { env: { INTERLINE_HOME: file("home"), PATH: "" } });
    onTestFinished(() => child.kill());
    const [[address], [notice]] = await Promise.all([once(child.stdout, "data"), once(child.stderr, "data")]);
    expect(String(notice)).toMatch(/no display/);
    expect(await (await fetch(String(address))).text()).toContain("<title>Interline</title>");
  });
});
