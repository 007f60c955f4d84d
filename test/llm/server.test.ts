import { setTimeout as sleep } from "node:timers/promises";
import { afterEach, describe, expect, test, vi } from "vitest";
import { isRemote, mayRedirect, parseAddress } from "../../main/engines/llm/server/address.ts";
import { ServerModel } from "../../main/engines/llm/server/server-model.ts";
import { completion, serveChat } from "../support/chat-server.ts";

const modelAt = (address) => new ServerModel(parseAddress(address));
const ask = (model, content, more) =>
  model.complete({ messages: [{ role: "user", content }], mostTokens: 20, ...more });
const status = (response, code, headers, body) => void response.writeHead(code, headers).end(body);

afterEach(() => vi.unstubAllEnvs());

describe("an address", () => {
  test.each([
    ["http://localhost:1234", { base: "http://localhost:1234/v1" }],
    ["http://127.0.0.1:8080/v1/#qwen3:8b", { base: "http://127.0.0.1:8080/v1", model: "qwen3:8b" }],
    ["HTTPS://mt.example/api/v1/chat/completions#a/b c", { base: "https://mt.example/api/v1", model: "a/b c" }],
  ])("%s is read", (text, address) => expect(parseAddress(text)).toEqual(address));

  test.each(["http://me:hunter2@mt.example/v1", "http://mt.example/v1?key=hunter2"])(
    "%s is refused unquoted",
    (text) => {
      expect(() => parseAddress(text)).toThrow(/^(?!.*hunter2).*INTERLINE_API_KEY/);
    },
  );

  test("is remote unless it is this machine's own", () => {
    const remote = (text) => isRemote(parseAddress(text));
    const local = ["http://localhost:1", "http://127.8.0.1/v1", "http://[::1]:80", "http://127.1"];
    const others = [
      "http://192.0.2.1",
      "http://localhost.example",
      "http://127.0.0.1.example",
      "http://localhost#big:cloud",
    ];
    expect([local.filter(remote), others.filter(remote)]).toEqual([[], others]);
    expect(modelAt("https://mt.example/v1").account().remote).toBe("mt.example");
  });

  test("may redirect only within its host", () => {
    const may = (from, to) => mayRedirect(new URL(from), new URL(to));
    expect(may("http://mt.example/a", "https://mt.example/b")).toBe(true);
    expect(may("https://mt.example/a", "http://mt.example/a")).toBe(false);
    expect(may("https://mt.example/a", "https://other.example/a")).toBe(false);
  });
});

describe("a server", () => {
  test("is asked greedily, a few at a time, the urgent first, and with the key", async () => {
    vi.stubEnv("INTERLINE_API_KEY", "hunter2").stubEnv("INTERLINE_PARALLEL", "3");
    const logprobs = { content: [{ logprob: -1 }, { logprob: -2 }] };
    using server = await serveChat((text) => sleep(30, completion(text, { logprobs })));
    const model = modelAt(server.url);
    const replies = await Promise.all([..."abcdefghij"].map((text) => ask(model, text, { urgent: text === "j" })));
    expect(replies[0]).toMatchObject({ text: "a", score: -1.5 });
    expect(server.load.most).toBe(3);
    expect(server.requests.findIndex(({ text }) => text === "j")).toBeLessThan(6);
    expect(server.requests[0]).toMatchObject({
      body: { model: "test-model", temperature: 0 },
      headers: { authorization: "Bearer hunter2" },
    });
  });

  test("on this machine is never reached through a proxy", async () => {
    using proxy = await serveChat(() => "proxy");
    using server = await serveChat(() => "direct");
    vi.stubEnv("HTTP_PROXY", new URL(proxy.url).origin).stubEnv("NO_PROXY", "").stubEnv("no_proxy", "");
    expect((await ask(modelAt(server.url), "a")).text).toBe("direct");
  });

  test("with several models needs one named, and only llama.cpp gets a grammar", async () => {
    using server = await serveChat(() => "x", { models: [{ id: "a" }, { id: "b", owned_by: "llamacpp" }] });
    await expect(ask(modelAt(server.url), "x")).rejects.toThrow(/#MODEL: a, b/);
    for (const name of "ab") await ask(modelAt(`${server.url}#${name}`), "x", { grammar: "root" });
    expect(server.requests.map(({ body }) => [body.model, body.grammar])).toEqual([
      ["a", undefined],
      ["b", "root"],
    ]);
  });

  test("that refuses log probabilities is asked without them from then on", async () => {
    using server = await serveChat((text, { body, response }) => (body.logprobs ? status(response, 400) : text));
    const model = modelAt(server.url);
    expect([(await ask(model, "a")).text, (await ask(model, "b")).text]).toEqual(["a", "b"]);
    expect(server.requests).toHaveLength(3);
  });

  test("that limits its rate is left alone for as long as it asks", async () => {
    using server = await serveChat((text, { response }) =>
      server.requests.length === 1 ? status(response, 429, { "retry-after": "1" }) : text,
    );
    const model = modelAt(server.url);
    const first = ask(model, "a");
    await vi.waitUntil(() => server.requests.length > 0, 30_000).then(() => sleep(300));
    expect([(await ask(model, "b")).text, (await first).text]).toEqual(["b", "a"]);
    for (const { time } of server.requests.slice(1)) expect(time - server.requests[0].time).toBeGreaterThan(990);
  });

  test("that asks for a day's patience is given up", async () => {
    using server = await serveChat((_, { response }) => status(response, 429, { "retry-after": "86400" }));
    await expect(ask(modelAt(server.url), "a")).rejects.toThrow(/busy for too long/);
  });

  test("that is too slow once, or breaks off once, is asked again", async () => {
    vi.stubEnv("INTERLINE_MODEL_TIMEOUT", "1");
    using server = await serveChat((text, { response }) => {
      if (server.requests.length === 2) response.write('{"choices":[{"mess', () => response.destroy());
      return server.requests.length > 2 ? text : undefined;
    });
    expect((await ask(modelAt(server.url), "a")).text).toBe("a");
  });

  test("that fails on one text goes on with the others", async () => {
    using server = await serveChat((text, { response }) => (text === "poison" ? status(response, 500) : text));
    const model = modelAt(server.url);
    expect([(await ask(model, "poison")).text, (await ask(model, "b")).text]).toEqual(["", "b"]);
  });

  test("that returns rubbish is reported, and not asked again for each segment", async () => {
    using server = await serveChat((_, { response }) => status(response, 200, {}, "<html>Welcome</html>"));
    const model = modelAt(server.url);
    for (const text of "ab") await expect(ask(model, text)).rejects.toThrow(/not that of an OpenAI-compatible/);
    expect(server.requests.filter(({ text }) => text === "b")).toEqual([]);
  });

  test("that dies is reported", async () => {
    using server = await serveChat((text) => text);
    const model = modelAt(server.url);
    await ask(model, "a");
    server.stop();
    await expect(ask(model, "b")).rejects.toMatchObject({ kind: "unavailable", message: /refused/ });
  });

  test("that echoes the key in an error does not get it shown", async () => {
    vi.stubEnv("INTERLINE_API_KEY", "hunter2");
    const body = JSON.stringify({ error: { message: "no credit for hunter2" } });
    using server = await serveChat((_, { response }) => status(response, 402, {}, body));
    await expect(ask(modelAt(server.url), "a")).rejects.toThrow(/402 \(no credit for …\)/);
  });

  test("is followed to another path, and not to another server", async () => {
    using other = await serveChat((text) => text);
    using server = await serveChat((text, { response, url }) => {
      if (url === "/moved") return text;
      return status(response, 307, { location: text === "near" ? "/moved" : `${other.url}/chat/completions` });
    });
    const model = modelAt(server.url);
    expect((await ask(model, "near")).text).toBe("near");
    await expect(ask(model, "far")).rejects.toThrow(/redirects to/);
    expect(other.requests).toEqual([]);
  });
});
