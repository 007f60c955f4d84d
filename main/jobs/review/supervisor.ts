import type { Caller } from "../../../shared/calls.ts";
import type { Opened, ReviewApi, ReviewEvent } from "../../../shared/review-api.ts";
import { EngineClient } from "../../support/processes/engine-client.ts";

type Client = EngineClient<ReviewApi, ReviewEvent>;

interface Life {
  client: Client;
  /** Settles when the documents that were open before it are open again. */
  restored: Promise<unknown>;
  ended: boolean;
}

/** An engine that dies again this soon has probably met the same page again, so the next one starts paused. */
const RELAPSE_MS = 20_000;
const MOST_RELAPSES = 3;

/** Keeps a review engine alive. When one dies, the next opens the same documents and is asked what the last left unanswered. */
export class Supervisor {
  readonly #listen: (event: ReviewEvent | { type: "restarted" }) => void;
  /** Passwords live here and in the engine's memory, and nowhere else. */
  readonly #open = new Map<string, string | undefined>();
  #life: Life | undefined;
  #deaths: number[] = [];
  #stopped = false;

  constructor(listen: (event: ReviewEvent | { type: "restarted" }) => void) {
    this.#listen = listen;
    this.#alive();
  }

  get pid(): number | undefined {
    return this.#life?.client.pid;
  }

  readonly call: Caller<ReviewApi> = (method, parameters) =>
    this.#ask((client) => client.call(method, parameters)).then((result) => {
      if (method === "open") this.#open.set((result as Opened).id, (parameters as { password?: string }).password);
      if (method === "close" || method === "forget") this.#open.delete((parameters as { document: string }).document);
      return result;
    }) as never;

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#life?.client.stop();
  }

  async #ask(call: (client: Client) => Promise<unknown>, tries = 2): Promise<unknown> {
    const life = this.#alive();
    await life.restored;
    try {
      return await call(life.client);
    } catch (error) {
      if (life.client.isAlive || tries === 1 || this.#stopped) throw error;
      await life.client.exited;
      return this.#ask(call, tries - 1);
    }
  }

  #alive(): Life {
    if (this.#life && (!this.#life.ended || this.#stopped)) return this.#life;
    const client: Client = new EngineClient("review.js", this.#listen);
    const paused = this.#deaths.length > 1;
    const opening = [...this.#open].map(([document, password]) =>
      client.call("open", { source: { document }, password, paused }),
    );
    const life: Life = { client, restored: Promise.allSettled(opening), ended: false };
    void client.exited.then(() => {
      life.ended = true;
      this.#deaths = [...this.#deaths.filter((time) => Date.now() - time < RELAPSE_MS), Date.now()];
      if (this.#stopped || this.#deaths.length > MOST_RELAPSES) return;
      this.#alive();
      this.#listen({ type: "restarted" });
    });
    this.#life = life;
    return life;
  }
}
