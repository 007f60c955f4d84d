import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { connect } from "node:net";
import { afterAll, describe, expect, test } from "vitest";
import { secondsAskedFor } from "../../main/support/network/request.ts";
import { macProxy, windowsProxy } from "../../main/support/network/system-proxy.ts";
import { interlineLater } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lacks } from "../support/needs.ts";
import { serveHub, tiny } from "./tiny-hub.ts";

const file = scratch();
const REPOSITORIES = { "Helsinki-NLP/opus-mt-nl-en": tiny("marian") };
const hub = await serveHub(REPOSITORIES);
const inherited = Object.keys(process.env).filter((name) => /^HF_|_proxy$|^NODE_EXTRA_CA|^SSL_CERT/i.test(name));

let homes = 0;
const add = (endpoint, env = {}) =>
  interlineLater(["models", "add", "opus-mt-nl-en"], {
    env: {
      ...Object.fromEntries(inherited.map((name) => [name, undefined])),
      ...{ INTERLINE_HOME: file(`home${++homes}`), HF_HOME: file("hf"), HF_ENDPOINT: endpoint, ...env },
    },
  });

test("a download waits as long as a busy server asks, and says so", async () => {
  hub.reset().pauses = [{ "retry-after": "2" }, { ratelimit: '"api";r=0;t=1' }];
  const { status, stderr } = await add(hub.url, { HF_HUB_ETAG_TIMEOUT: "1.5" });
  expect([status, stderr]).toEqual([0, expect.stringMatching(/wait 2 s.*wait 1 s/s)]);
  const [first, second, third] = hub.requests.map(({ time }) => time);
  expect([second - first >= 1990, third - second >= 990]).toEqual([true, true]);
});

test("a download does not wait for an hour", async () => {
  hub.reset().pauses = [{ "retry-after": "3600" }];
  expect(await add(hub.url)).toMatchObject({ status: 5, stderr: expect.stringContaining("try again in 60 min") });
  expect(hub.requests).toHaveLength(1);
});

test("a pause may be given as a date", () => {
  const headers = new Headers({ "retry-after": new Date(Date.now() + 90_000).toUTCString() });
  expect(secondsAskedFor(headers)).toBeCloseTo(90, -1);
  expect(secondsAskedFor(new Headers())).toBeUndefined();
});

/** A hub with a certificate of its own making, and a proxy that leads to it alone. */
async function serveOffice() {
  const [key, cert] = ["key.pem", "cert.pem"].map((name) => file(name));
  const subject = ["-subj", "/CN=office", "-addext", "subjectAltName=IP:127.0.0.1"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "ed25519", "-nodes", "-keyout", key, "-out", cert, ...subject], {
    stdio: "ignore",
  });
  const secure = await serveHub(REPOSITORIES, { key: readFileSync(key), cert: readFileSync(cert) });

  const tunnels = [];
  const proxy = createServer().listen(0, "127.0.0.1");
  proxy.on("connect", ({ url }, client) => {
    tunnels.push(url);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    const server = connect(Number(new URL(secure.url).port), "127.0.0.1");
    for (const socket of [client, server]) socket.on("error", () => undefined);
    client.pipe(server).pipe(client);
  });
  afterAll(() => proxy.close());
  await once(proxy, "listening");
  return { cert, secure, proxy, tunnels };
}

const office = lacks("Linux", "openssl") ? undefined : await serveOffice();

describe.skipIf(!office)("in an office with its own certificate", () => {
  const { cert, secure, proxy, tunnels } = office ?? {};

  test("a server is trusted only if the system trusts it", async () => {
    expect(await add(secure.url)).toMatchObject({ status: 5, stderr: expect.stringContaining("certificate") });
    expect(await add(secure.url, { SSL_CERT_FILE: cert })).toMatchObject({ status: 0 });
  });

  test("the proxy is that of the environment, or else the desktop's", async () => {
    const { port } = proxy.address();
    const settings = [" mode 'manual'", " ignore-hosts @as []", ".https host '127.0.0.1'", `.https port ${port}`];
    const script = settings.map((line) => `echo "org.gnome.system.proxy${line}"\n`).join("");
    chmodSync(file("gsettings", `#!/bin/sh\n${script}`), 0o755);
    for (const env of [{ HTTPS_PROXY: `http://127.0.0.1:${port}` }, { PATH: file() }]) {
      expect(await add(secure.url, { SSL_CERT_FILE: cert, ...env })).toMatchObject({ status: 0 });
      expect(tunnels.splice(0)).toContain(new URL(secure.url).host);
    }
  });
});

test("the settings of Windows and macOS are read", () => {
  const registry = (isOn, server) =>
    `    ProxyEnable    REG_DWORD    0x${isOn}\r\n    ProxyServer    REG_SZ    ${server}\r\n    ProxyOverride    REG_SZ    *.lan;a\r\n`;
  expect(windowsProxy(registry(0, "gate:80"))).toEqual({});
  expect(windowsProxy(registry(1, "gate:80")).httpsProxy).toBe("http://gate:80");
  expect(windowsProxy(registry(1, "ftp=a:21;https=b:81"))).toEqual({ httpsProxy: "http://b:81", noProxy: "*.lan,a" });
  const scutil =
    "<dictionary> {\n  ExceptionsList : <array> {\n    0 : *.lan\n    1 : a\n  }\n  HTTPEnable : 0\n  HTTPSEnable : 1\n  HTTPSPort : 81\n  HTTPSProxy : b\n}";
  expect(macProxy(scutil)).toEqual({ httpsProxy: "http://b:81", noProxy: "*.lan,a" });
});
