import { open } from "node:fs/promises";
import { Template } from "@huggingface/jinja";
import type { Llama, LlamaContextSequence, LlamaModel, PrioritizedBatchItem, Token } from "node-llama-cpp";
import { Failure } from "../../../../shared/errors.ts";
import { best, range } from "../../../support/lists.ts";
import type { ChatRequest, Message, Reply } from "../chat.ts";
import type { Backend } from "./binaries.ts";
import { llamaCpp } from "./library.ts";

export interface Loading {
  file: string;
  backend: Backend;
  sequences: number;
}

/** Tokens for each sequence: a long sentence with its context and its translation. */
const CONTEXT = { max: 2048, min: 1024 };
const BATCH = 512;
/** Stands for a message in the chat template. It is a noncharacter, so no template holds one. */
const SLOT = "\ufdd0";

/**
 * llama.cpp decodes sequences in one pass only if they come in the order of their numbers, which they
 * give as their priority. Left in the order in which they happen to finish, they take several passes.
 */
function inOrder({ items }: { items: readonly PrioritizedBatchItem["item"][] }): PrioritizedBatchItem[] {
  return items
    .toSorted((a, b) => a.evaluationPriority - b.evaluationPriority)
    .map((item) => ({ item, processAmount: Math.min(item.tokens.length, Math.floor(BATCH / items.length)) }));
}

/** The library believes the counts in a header, and would read past the end of a damaged file for hours. */
async function requireHeader(path: string): Promise<void> {
  await using file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(24), 0, 24, 0);
  const counts = [buffer.readBigUInt64LE(8), buffer.readBigUInt64LE(16)];
  if (buffer.toString("latin1", 0, 4) !== "GGUF" || counts.some((count) => count > 100_000))
    throw new Error("it is no GGUF file");
}

/** Decodes several requests at once with one model. It must be given no more than `sequences` at a time. */
export class Generator {
  readonly #model: LlamaModel;
  readonly #template: Template;
  readonly #sequences: LlamaContextSequence[];
  readonly #idle: Set<LlamaContextSequence>;

  static async load(llama: Llama, { file, backend, sequences: count }: Loading, threads: number): Promise<Generator> {
    await requireHeader(file);
    const model = await llama.loadModel({
      modelPath: file,
      // A GPU's memory is shared out so that these fit beside the layers.
      gpuLayers: backend === "cpu" ? 0 : { fitContext: { contextSize: count * CONTEXT.max } },
    });
    const template = model.fileInfo.metadata.tokenizer?.chat_template;
    if (!template) throw new Failure("noChatTemplate");
    const context = await model.createContext({
      sequences: count,
      contextSize: CONTEXT,
      batchSize: BATCH,
      threads,
      batching: { itemPrioritizationStrategy: inOrder },
    });
    const sequences = range(count).map(() => context.getSequence());
    return new Generator(model, new Template(template), sequences);
  }

  private constructor(model: LlamaModel, template: Template, sequences: LlamaContextSequence[]) {
    this.#model = model;
    this.#template = template;
    this.#sequences = sequences;
    this.#idle = new Set(sequences);
  }

  get model(): LlamaModel {
    return this.#model;
  }

  /** Only the template may hold control tokens. Whatever looks like one in a message stays text. */
  #tokensOf(messages: Message[]): Token[] {
    const model = this.#model;
    const frames = this.#template
      .render({
        messages: messages.map(({ role }) => ({ role, content: SLOT })),
        add_generation_prompt: true,
        enable_thinking: false,
        bos_token: model.tokens.bosString ?? "",
        eos_token: model.tokens.eosString ?? "",
      })
      .split(SLOT);
    const tokens = frames.flatMap((frame, at) => [
      ...model.tokenize(frame, true, at > 0 ? "trimLeadingSpace" : undefined),
      ...model.tokenize(messages[at]?.content ?? "", false, "trimLeadingSpace"),
    ]);
    const { bos, shouldPrependBosToken } = model.tokens;
    return shouldPrependBosToken && bos !== null && tokens[0] !== bos ? [bos, ...tokens] : tokens;
  }

  async complete(request: ChatRequest, onToken: () => void): Promise<Reply> {
    const prompt = this.#tokensOf(request.messages);
    // What a sequence has evaluated of this prompt's beginning is kept.
    const sequence = best(this.#idle, (idle) => idle.compareContextTokens(prompt).firstDifferentIndex);
    if (!sequence) throw new Error("more requests than sequences");
    const room = Math.min(request.mostTokens, sequence.contextSize - prompt.length - 1);
    if (room < 1) return { text: "", isCut: true };
    this.#idle.delete(sequence);
    try {
      const written = await this.#decode(sequence, prompt, { ...request, mostTokens: room }, onToken);
      return { text: this.#model.detokenize(written), isCut: written.length >= room, tokens: written.length };
    } finally {
      this.#idle.add(sequence);
    }
  }

  async #decode(
    sequence: LlamaContextSequence,
    prompt: Token[],
    { mostTokens, repetitionPenalty, grammar }: ChatRequest,
    onToken: () => void,
  ): Promise<Token[]> {
    const model = this.#model;
    const { LlamaGrammarEvaluationState } = await llamaCpp();
    const written: Token[] = [];
    await sequence.adaptStateToTokens(prompt.slice(0, -1), false);
    const tokens = sequence.evaluate(prompt.slice(sequence.nextTokenIndex), {
      temperature: 0,
      evaluationPriority: this.#sequences.indexOf(sequence) as 1,
      repeatPenalty: repetitionPenalty ? { penalty: repetitionPenalty, punishTokens: () => written } : undefined,
      grammarEvaluationState: grammar
        ? new LlamaGrammarEvaluationState({ model, grammar: await model.llama.createGrammar({ grammar }) })
        : undefined,
    });
    for await (const token of tokens) {
      onToken();
      if (written.push(token) >= mostTokens) break;
    }
    return written;
  }
}
