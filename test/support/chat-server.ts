import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";

export const completion = (content, more = {}) => ({
  choices: [{ message: { role: "assistant", content }, finish_reason: "stop", ...more }],
});

/**
 * An OpenAI-compatible server on this machine. `reply` gets the text to translate and the request, and returns
 * the reply's text or a whole completion; or it answers by itself through `response`, and returns nothing.
 */
export async function serveChat(reply, { models = [{ id: "test-model" }] } = {}) {
  const requests = [];
  const load = { now: 0, most: 0 };
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return response.end(JSON.stringify({ data: models }));
    const body = await json(request);
    const prompt = body.messages.at(-1).content;
    const asked = { body, prompt, text: prompt.split("\n").at(-1), headers: request.headers, time: performance.now() };
    requests.push(asked);
    load.most = Math.max(load.most, ++load.now);
    const answer = await reply(asked.text, { ...asked, response, url: request.url });
    load.now--;
    if (answer !== undefined) response.end(JSON.stringify(typeof answer === "string" ? completion(answer) : answer));
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/v1`, requests, load, stop, [Symbol.dispose]: stop };
}
