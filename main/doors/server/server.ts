import { randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { createServer, type Server as HttpServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Failure } from "../../../shared/errors.ts";
import { dataFolder } from "../../support/folders.ts";
import type { Host } from "../host/host.ts";
import { siteOf } from "../host/site.ts";

export interface Server {
  address: string;
  /** Leads to the address once. Other users of a machine can read the arguments that a browser was started with. */
  ticket: string;
  close(): void;
}

const secret = (): string => randomBytes(24).toString("hex");
const matches = (given: string, wanted: string): boolean =>
  Buffer.byteLength(given) === wanted.length && timingSafeEqual(Buffer.from(given), Buffer.from(wanted));
const refuse = (why: string): Response => new Response(`${why}\n`, { status: 403 });

/** Without a port, it takes the last one again if that is free, where tabs that are still open can find it. */
async function listen(server: HttpServer, port: number | undefined): Promise<void> {
  const listenOn = async (wanted: number): Promise<unknown> => once(server.listen(wanted, "127.0.0.1"), "listening");
  if (port !== undefined) return void (await listenOn(port));
  const note = join(dataFolder(), "port");
  await readFile(note, "utf8")
    .then((last) => listenOn(Number(last)))
    .catch(() => listenOn(0));
  // The store says so if this folder cannot be written.
  await mkdir(dataFolder(), { recursive: true })
    .then(() => writeFile(note, String((server.address() as AddressInfo).port)))
    .catch(() => undefined);
}

/** Serves the window on loopback, to those who know its token and to no other site's pages. */
export async function startServer(host: Host, port?: number): Promise<Server> {
  const site = siteOf(host);
  const token = secret();
  let ticket: string | undefined = secret();
  const guarded = (request: Request): Response | Promise<Response> => {
    const name = request.headers.get("host") ?? "";
    const origin = request.headers.get("origin");
    // A site that points its own name at this machine would pass the check of the origin.
    if (!own.includes(name)) return refuse("This server answers only on its own address.");
    if (origin !== null && origin !== `http://${name}`) return refuse("Requests from other sites are refused.");
    const [, given, ...path] = new URL(request.url).pathname.split("/");
    const home = (): Response => Response.redirect(`http://${name}/${token}/`, 303);
    if (ticket && matches(given, ticket)) {
      ticket = undefined;
      return home();
    }
    if (!matches(given, token)) return refuse("Open the address that `interline review` printed.");
    if (path.length === 0) return home();
    const { method, headers, body } = request;
    return site.fetch(new Request(`http://${name}/${path.join("/")}`, { method, headers, body, duplex: "half" }));
  };
  const server = createServer(getRequestListener(guarded, { overrideGlobalObjects: false }));
  await listen(server, port).catch((error) => Promise.reject(new Failure("cannotServe", { cause: error })));
  const own = ["127.0.0.1", "localhost"].map((name) => `${name}:${(server.address() as AddressInfo).port}`);
  return {
    address: `http://${own[0]}/${token}/`,
    ticket: `http://${own[0]}/${ticket}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
