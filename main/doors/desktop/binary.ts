import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemProxy } from "../../support/network/system-proxy.ts";

/** A network that swallows packets would otherwise hold the installer for minutes. */
const FIRST_BYTE_MS = 6000;
const POLL_MS = 200;

const textOf = (path: string): string | undefined => (existsSync(path) ? readFileSync(path, "utf8") : undefined);

/** `folder` is Electron's npm package. Asking it for its binary would start a download that cannot be called off. */
export function installedElectron(folder: string): string | undefined {
  const [name, manifest, version] = ["path.txt", "package.json", "dist/version"].map((file) =>
    textOf(join(folder, file)),
  );
  const isCurrent = manifest && version?.trim().replace(/^v/, "") === JSON.parse(manifest).version;
  return name && isCurrent ? join(folder, "dist", name) : undefined;
}

/** Runs Electron's own installer, which verifies what it downloads, and gives up on it if nothing arrives. */
export async function installElectron(folder: string, patienceMs = FIRST_BYTE_MS): Promise<string | undefined> {
  const downloads = mkdtempSync(join(tmpdir(), "interline-electron-"));
  const { httpProxy, httpsProxy, noProxy } = await systemProxy();
  const network = {
    http_proxy: httpProxy,
    https_proxy: httpsProxy,
    no_proxy: noProxy,
    NODE_USE_ENV_PROXY: "1",
    NODE_USE_SYSTEM_CA: "1",
  };
  const installer = spawn(process.execPath, [join(folder, "install.js")], {
    env: { ...process.env, ...network, TMPDIR: downloads, TEMP: downloads },
    stdio: "ignore",
  });
  const hasBegun = (): boolean =>
    existsSync(join(folder, "dist")) ||
    globSync("*/*.zip", { cwd: downloads }).some(
      (file) => statSync(join(downloads, file), { throwIfNoEntry: false })?.size,
    );
  const deadline = Date.now() + patienceMs;
  const watch = setInterval(() => {
    if (hasBegun()) clearInterval(watch);
    else if (Date.now() > deadline) installer.kill();
  }, POLL_MS);
  await once(installer, "exit");
  clearInterval(watch);
  rmSync(downloads, { recursive: true, force: true });
  return installedElectron(folder);
}
