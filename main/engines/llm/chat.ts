import type { Account } from "../engine.ts";

export interface Message {
  role: "system" | "user";
  content: string;
}

/** One question to a model, to be answered greedily. */
export interface ChatRequest {
  messages: Message[];
  mostTokens: number;
  repetitionPenalty?: number;
  /** In GBNF. A backend that has no grammars leaves it aside. */
  grammar?: string;
  urgent?: boolean;
}

export interface Reply {
  text: string;
  /** Whether the model was stopped before it had finished. */
  isCut: boolean;
  /** Whether it spent tokens on reasoning that is not part of `text`. */
  hasReasoned?: boolean;
  /** The mean log probability per token, where the backend gives it. */
  score?: number;
  tokens?: number;
}

export const NO_REPLY: Reply = { text: "", isCut: false };

/** A language model, wherever it runs. */
export interface ChatModel {
  /** As reports and the window show it. */
  readonly name: string;
  /** Changes with the weights, as far as that can be known. */
  readonly stamp: string;
  /** Loads or reaches the model, once. Returns the names that it goes by, which tell its family. */
  open(): Promise<string>;
  /** Fails only if the model cannot be reached at all. A bad reply is the caller's to find. */
  complete(request: ChatRequest): Promise<Reply>;
  account(): Pick<Account, "device" | "notices" | "remote">;
  close(): Promise<void>;
}

/** A whole number of at least 1 from the environment. */
function setting(name: string, usual: number): number {
  const value = Math.ceil(Number(process.env[name]));
  return value >= 1 ? value : usual;
}

/** How many segments a model works on at once. */
export const parallelism = (usual = 4): number => Math.min(64, setting("INTERLINE_PARALLEL", usual));

/** How long a model may be silent, in milliseconds. */
export const patience = (): number => 1000 * Math.min(86_400, setting("INTERLINE_MODEL_TIMEOUT", 180));
