import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import manifest from "../../../package.json" with { type: "json" };

/** The launcher and the library run on Node 20. The rest needs a newer one. */
export const OLDEST_NODE = 24;
export const isNodeNewEnough = Number.parseInt(process.versions.node, 10) >= OLDEST_NODE;

/** The newer Node, which comes as an optional package for each system. */
export function packagedNode(): string | undefined {
  const require = createRequire(import.meta.url);
  for (const name of Object.keys(manifest.optionalDependencies).filter((each) => each.startsWith("node-"))) {
    try {
      const path = require.resolve(`${name}/package.json`);
      return join(dirname(path), require(path).bin.node);
    } catch {
      // It is another system's.
    }
  }
  return undefined;
}
