import { randomUUID } from "node:crypto";
import { basename, resolve } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import type { Grant } from "../../../shared/window-api.ts";

/** The files and folders that the user has chosen, which are the only ones that a window can name. */
export class Grants {
  readonly #paths = new Map<string, string>();

  give(path: string): Grant {
    const grant = randomUUID();
    this.#paths.set(grant, resolve(path));
    return { grant, name: basename(resolve(path)) };
  }

  pathOf(grant: string): string {
    const path = this.#paths.get(grant);
    if (!path) throw new Failure("notOpenedHere");
    return path;
  }
}
