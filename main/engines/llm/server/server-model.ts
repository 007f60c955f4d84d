import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { z } from "zod";
import { Failure } from "../../../../shared/errors.ts";
import { sum } from "../../../support/lists.ts";
import { secondsAskedFor } from "../../../support/network/request.ts";
import { type ChatModel, type ChatRequest, NO_REPLY, parallelism, type Reply } from "../chat.ts";
import { isRemote, type ServerAddress, spellAddress } from "./address.ts";
import { type Answer, apiKey, send } from "./transport.ts";

const TRIES = 3;
const FIRST_PAUSE_MS = 400;
/** How long one request may be put off by a server that limits its rate. */
const LONGEST_WAIT_MS = 600_000;
/** A server that is down is not asked again for this long. */
const OUTAGE_MS = 30_000;
/** No other try would end differently. */
const FINAL = ["interrupted", "redirectRefused", "keyRefused", "rateLimited"];
const PING: ChatRequest = { messages: [{ role: "user", content: "Hello" }], mostTokens: 1 };

const MODELS = z.object({ data: z.array(z.object({ id: z.string(), owned_by: z.string().nullish() })) });
const COMPLETION = z.object({
  choices: z
    .array(
      z.object({
        message: z.object({ content: z.string().nullish(), reasoning_content: z.any(), reasoning: z.any() }).partial(),
        finish_reason: z.string().nullish(),
        logprobs: z
          .object({ content: z.array(z.object({ logprob: z.number() })) })
          .optional()
          .catch(undefined),
      }),
    )
    .min(1),
  usage: z.object({ completion_tokens: z.number() }).optional().catch(undefined),
});

function parsed<T>(schema: z.ZodType<T>, body: string): T | undefined {
  try {
    return schema.parse(JSON.parse(body));
  } catch {
    return undefined;
  }
}

function replyIn({ body }: Answer): Reply {
  const completion = parsed(COMPLETION, body);
  if (!completion) throw new Failure("noCompletion");
  const [{ message, finish_reason, logprobs }] = completion.choices;
  const scores = logprobs?.content.map(({ logprob }) => logprob) ?? [];
  return {
    text: finish_reason === "content_filter" ? "" : (message.content ?? ""),
    isCut: finish_reason === "length",
    hasReasoned: !!(message.reasoning_content || message.reasoning),
    score: scores.length > 0 ? sum(scores) / scores.length : undefined,
    tokens: completion.usage?.completion_tokens,
  };
}

/** What is not part of OpenAI's API goes only to a server that is known to take it, by the owner that it gives its models. */
function extrasFor(owner: string | undefined, { grammar, repetitionPenalty }: ChatRequest): object {
  const withoutReasoning = { chat_template_kwargs: { enable_thinking: false } };
  if (owner === "llamacpp") return { ...withoutReasoning, grammar, repeat_penalty: repetitionPenalty };
  if (owner === "vllm") return { ...withoutReasoning, repetition_penalty: repetitionPenalty };
  return {};
}

/** A model behind an OpenAI-compatible API. */
export class ServerModel implements ChatModel {
  readonly #address: ServerAddress;
  readonly #name: string | undefined;
  readonly #queue = new PQueue({ concurrency: parallelism() });
  readonly #closing = new AbortController();
  #opened: Promise<string> | undefined;
  #owner: string | undefined;
  #takesExtras = true;
  /** No request goes out before this time, since a limit on the rate holds for them all. */
  #notBefore = 0;
  #outage: { failure: Failure; until: number } | undefined;

  /** A server that was added goes by its `name`, and any other by its address. */
  constructor(address: ServerAddress, name?: string) {
    this.#name = name;
    this.#address = { ...address };
  }

  get name(): string {
    return this.#name ?? this.stamp;
  }

  get stamp(): string {
    return spellAddress(this.#address);
  }

  /** The model that was named, or else the server's only one. */
  async chosen(): Promise<string> {
    await this.open();
    return this.#address.model ?? "";
  }

  open(): Promise<string> {
    this.#opened ??= this.#chooseModel().catch((cause) => {
      setTimeout(() => {
        this.#opened = undefined;
      }, OUTAGE_MS).unref();
      throw this.#failure(cause);
    });
    return this.#opened;
  }

  /** A server need not list its models, or all of them. */
  async #chooseModel(): Promise<string> {
    const { body } = await this.#ask("models", undefined, (answer) => answer, [404, 405, 501]);
    const listed = parsed(MODELS, body)?.data ?? [];
    if (!this.#address.model && listed.length > 1)
      throw new Failure("chooseServerModel", {
        base: this.#address.base,
        models: listed.map(({ id }) => id).join(", "),
      });
    const wasLocal = !isRemote(this.#address);
    const model = this.#address.model ?? listed[0]?.id;
    if (wasLocal && isRemote({ ...this.#address, model }))
      throw new Failure("chooseServerModel", { base: this.#address.base, models: model });
    this.#address.model = model;
    this.#owner = (listed.find(({ id }) => id === model) ?? listed[0])?.owned_by ?? undefined;
    // llama.cpp serves its one model under any name, and the user may have swapped it since.
    return (this.#owner === "llamacpp" && listed.length === 1 ? listed[0].id : model) ?? "";
  }

  #failure(cause: unknown): Failure {
    if ((cause as Failure).code === "interrupted") return cause as Failure;
    return new Failure("cannotUseServer", { server: this.#address.base, cause });
  }

  #refusal({ status, body }: Answer): Failure {
    if (status === 401 || status === 403) return new Failure("keyRefused", { status });
    const said = parsed(z.object({ error: z.object({ message: z.string() }) }), body)?.error.message ?? "";
    const withoutKey = said.replaceAll(apiKey() ?? "\0", "…");
    const detail = withoutKey.replace(/[\p{Cc}\s]+/gu, " ").slice(0, 160);
    return new Failure("requestRefused", { status, detail: detail && ` (${detail})` });
  }

  /** Tries again after what may pass, and waits for as long as the server asks. */
  async #ask<T>(path: string, json: unknown, read: (answer: Answer) => T, allowed: number[] = [], tries = TRIES) {
    const { signal } = this.#closing;
    for (let failures = 0, waited = 0; ; ) {
      while (performance.now() < this.#notBefore) await sleep(this.#notBefore - performance.now(), 0, { signal });
      try {
        const answer = await send(`${this.#address.base}/${path}`, json, signal);
        const { status, headers } = answer;
        if (status === 200 || allowed.includes(status)) return read(answer);
        // llama.cpp answers 503 while it loads its model.
        if (status !== 429 && status !== 503) throw this.#refusal(answer);
        const asked = secondsAskedFor({ get: (name) => headers[name]?.toString() ?? null });
        const pause = Math.max(FIRST_PAUSE_MS, asked === undefined ? waited : 1000 * asked);
        waited += pause;
        if (waited > (asked === undefined ? OUTAGE_MS : LONGEST_WAIT_MS)) throw new Failure("rateLimited", { status });
        this.#notBefore = Math.max(this.#notBefore, performance.now() + pause);
      } catch (error) {
        if (++failures >= tries || FINAL.includes((error as Failure).code)) throw error;
        await sleep(FIRST_PAUSE_MS * failures ** 2, 0, { signal });
      }
    }
  }

  async #completion(request: ChatRequest, tries = TRIES): Promise<Reply> {
    const { messages, mostTokens } = request;
    const plain = { model: this.#address.model, messages, temperature: 0, max_tokens: mostTokens, stream: false };
    const ask = <T>(json: object, read: (answer: Answer) => T, allowed: number[] = []): Promise<T> =>
      this.#ask("chat/completions", json, read, allowed, tries);
    if (this.#takesExtras) {
      const full = { ...plain, logprobs: true, ...extrasFor(this.#owner, request) };
      const reply = await ask(full, (answer) => answer.status === 200 && replyIn(answer), [400, 422, 501]);
      if (reply) return reply;
    }
    const reply = await ask(plain, replyIn);
    this.#takesExtras = false;
    return reply;
  }

  async complete(request: ChatRequest): Promise<Reply> {
    await this.open();
    return this.#queue.add(() => this.#completeNow(request), { priority: Number(!!request.urgent) });
  }

  async #completeNow(request: ChatRequest): Promise<Reply> {
    if (this.#outage && performance.now() < this.#outage.until) throw this.#outage.failure;
    try {
      return await this.#completion(request);
    } catch (cause) {
      // If the server still answers a greeting, it is only this text that it cannot take.
      const isUp = !FINAL.includes((cause as Failure).code) && (await this.#completion(PING, 1).catch(() => false));
      if (isUp) return NO_REPLY;
      this.#outage = { failure: this.#failure(cause), until: performance.now() + OUTAGE_MS };
      throw this.#outage.failure;
    }
  }

  account(): ReturnType<ChatModel["account"]> {
    const remote = isRemote(this.#address) ? new URL(this.#address.base).host : undefined;
    return { device: "server", remote, notices: [] };
  }

  async close(): Promise<void> {
    this.#closing.abort();
  }
}
