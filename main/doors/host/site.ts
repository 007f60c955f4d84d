import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { decode, encode } from "@msgpack/msgpack";
import { Hono } from "hono";
import { bodyLimit } from "hono/body-limit";
import { getMimeType } from "hono/utils/mime";
import { outcomeOf } from "../../../shared/calls.ts";
import { Failure } from "../../../shared/errors.ts";
import { LIMITS } from "../../../shared/limits.ts";
import { builtFile } from "../../support/folders.ts";
import type { Host } from "./host.ts";

const POLICY = [
  "default-src 'none'",
  // pdf.js decodes JPEG 2000 and JBIG2 in WebAssembly.
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "font-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "frame-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join("; ");

const REPORT_POLICY = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'";

const HEADERS = {
  "Content-Security-Policy": POLICY,
  "Cross-Origin-Opener-Policy": "same-origin",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "same-origin",
  "X-Content-Type-Options": "nosniff",
  // Documents' text must not reach a browser's cache.
  "Cache-Control": "no-store",
};

const packed = (value: unknown): Uint8Array<ArrayBuffer> => encode(value, { ignoreUndefined: true });
const respond = (body: ConstructorParameters<typeof Response>[0], type = "application/msgpack"): Response =>
  new Response(body, { headers: { ...HEADERS, "Content-Type": type } });

/** The window's files and its API, as requests and responses. The desktop app and the server both serve this. */
export function siteOf(host: Host): Hono {
  const files = new Set(
    readdirSync(builtFile("window"), { recursive: true, encoding: "utf8" }).map((file) => file.replaceAll("\\", "/")),
  );
  return new Hono()
    .post("/api/:method", bodyLimit({ maxSize: LIMITS.fileBytes.most + 2 ** 16 }), async ({ req }) => {
      const outcome = await outcomeOf(async () => {
        const sent = await req
          .arrayBuffer()
          .then(decode)
          .catch(() => Promise.reject(new Failure("badRequest", { detail: "the request is not MessagePack" })));
        return host.answer(req.param("method"), sent);
      });
      return respond(packed(outcome));
    })
    .get("/events", () => {
      let stop: (() => void) | undefined;
      return respond(
        new ReadableStream({
          start(stream) {
            stop = host.listen((event) => stream.enqueue(packed(event)));
          },
          cancel: () => stop?.(),
        }),
      );
    })
    .get("/report/:id", (context) => {
      if (`/${host.report?.address}` !== context.req.path) return context.notFound();
      const response = respond(host.report?.html, "text/html; charset=utf-8");
      response.headers.set("Content-Security-Policy", REPORT_POLICY);
      return response;
    })
    .get("/:file{.*}?", async (context) => {
      const file = context.req.param("file") || "index.html";
      if (!files.has(file) || /^pdfjs(?:\/\w+)?$/.test(file)) return context.notFound();
      return respond(await readFile(builtFile("window", file)), getMimeType(file) ?? "application/octet-stream");
    });
}
