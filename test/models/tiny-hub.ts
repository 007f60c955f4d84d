import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { join } from "node:path";
import { afterAll } from "vitest";

export const tiny = (...path) => join(import.meta.dirname, "tiny", ...path);

const hash = (kind, ...parts) => parts.reduce((sum, part) => sum.update(part), createHash(kind)).digest("hex");

/**
 * A loopback server that answers as Hugging Face does, for repositories given as folders.
 * `hub.send` may be replaced to spoil a file's answer; `hub.requests` records every request.
 */
export async function serveHub(repositories, tls = undefined) {
  const whole = (response, bytes) => response.end(bytes);
  const hub = {
    url: "",
    requests: [],
    /** The headers of the 429s with which the next requests are answered. */
    pauses: [],
    send: whole,
    ranges: true,
    reset: () => Object.assign(hub, { requests: [], pauses: [], send: whole, ranges: true }),
  };
  const server = (tls ? https : http)
    .createServer(tls ?? {}, ({ url, headers }, response) => {
      hub.requests.push({ url, time: Date.now(), ...headers });
      const pause = hub.pauses.shift();
      if (pause) return response.writeHead(429, pause).end();
      const [, repository, path] =
        /^\/(?:api\/models\/)?([^/]+\/[^/]+)\/(?:tree\/main|resolve\/main\/(.+))/.exec(url) ?? [];
      const folder = repositories[repository];
      if (!folder) return response.writeHead(404).end();
      if (!path) {
        const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
        const entries = names.map((name) => {
          const bytes = readFileSync(join(folder, name));
          const lfs = bytes.length > 10_000 ? { oid: hash("sha256", bytes) } : undefined;
          return {
            type: "file",
            path: name,
            size: bytes.length,
            oid: hash("sha1", `blob ${bytes.length}\0`, bytes),
            lfs,
          };
        });
        return response.end(JSON.stringify(entries));
      }
      const start = hub.ranges ? Number(/\d+/.exec(headers.range ?? "0")[0]) : 0;
      const bytes = readFileSync(join(folder, path)).subarray(start);
      response.writeHead(start > 0 ? 206 : 200, { "content-length": bytes.length });
      (/\.(?:safetensors|bin)$/.test(path) ? hub.send : whole)(response, bytes);
    })
    .listen(0, "127.0.0.1");
  afterAll(() => server.close().closeAllConnections());
  await once(server, "listening");
  hub.url = `${tls ? "https" : "http"}://127.0.0.1:${server.address().port}`;
  return hub;
}
