import { request } from "node:http";
import { decode, encode } from "@msgpack/msgpack";
import { afterAll, beforeAll, expect, test } from "vitest";
import { serveReview } from "../../build/browser.ts";
import { scratch } from "../support/engine.ts";
import { LETTER, pdfOf } from "../support/fixtures.ts";

const file = scratch();
let server;
beforeAll(async () => {
  server = await serveReview(file("home"));
});
afterAll(() => server.stop());

/** `path` is sent as it is, with TOKEN standing for the token. */
function statusOf(path, headers = {}) {
  const { hostname, port, pathname } = new URL(server.address);
  return new Promise((resolve, reject) => {
    const options = { hostname, port, headers, path: path.replace("TOKEN", pathname.slice(1, -1)) };
    request(options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end();
  });
}

const post = async (method, body) =>
  decode(await (await fetch(`${server.address}api/${method}`, { method: "POST", body: encode(body) })).arrayBuffer());

test.each([
  ["/TOKEN/", {}, 200],
  ["/TOKEN/window.js", {}, 200],
  ["/", {}, 403],
  ["/events", {}, 403],
  ["/TOKENx/", {}, 403],
  ["/TOKEN/", { Host: "elsewhere.test" }, 403],
  ["/TOKEN/", { Origin: "http://elsewhere.test" }, 403],
  ["/TOKEN/", { Origin: "null" }, 403],
  ["/TOKEN/..%2fcli.js", {}, 404],
  ["/TOKEN/pdfjs", {}, 404],
])("%s with %j gets %i", async (path, headers, status) => {
  expect(await statusOf(path, headers)).toBe(status);
});

test("it listens on loopback, and its page may load nothing from elsewhere", async () => {
  const policy = (await fetch(server.address)).headers.get("content-security-policy");
  expect(server.address).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/$/);
  expect(policy).toMatch(/^default-src 'none';/);
  expect(policy).not.toMatch(/'unsafe-|http|\*/);
});

test("the window cannot name a file that the user has not opened", async () => {
  const path = file("private.pdf", await pdfOf(LETTER));
  const settings = { to: "en", read: "auto", device: "cpu" };
  for (const [method, body] of [
    ["open", { source: { path } }],
    ["open", { source: { grant: path } }],
    ["open", { source: { result: path } }],
    ["startBatch", { input: file(), settings, watch: false }],
    ["addModel", { model: file() }],
    ["forget", { document: "../.." }],
    ["constructor", {}],
  ])
    expect(await post(method, body)).toMatchObject({
      failure: { code: expect.stringMatching(/^(badRequest|notOpenedHere|notInBatch)$/) },
    });
});
