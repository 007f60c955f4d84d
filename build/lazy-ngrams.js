// The language detector's table is 50,000 small objects, which take a tenth of a second and 20 MB to make. A text needs few.
import { pathToFileURL } from "node:url";

/** @type {import("esbuild").Plugin} Bundles the table as strings, each of which is parsed when it is first looked up. */
export const lazyNgrams = {
  name: "lazy-ngrams",
  setup(build) {
    build.onLoad({ filter: /eld[\\/]src[\\/]ngrams[\\/]extrasmall\.js$/ }, async ({ path }) => {
      const { ngrams, ...rest } = (await import(pathToFileURL(path).href)).ngramsData;
      const packed = Object.entries(ngrams).flatMap(([ngram, scores]) => [ngram, Object.entries(scores).join()]);
      const contents = `
        const packed = JSON.parse(${JSON.stringify(JSON.stringify(packed))});
        const places = new Map();
        for (let at = 0; at < packed.length; at += 2) places.set(packed[at], at + 1);
        function get(_, ngram, table) {
          const numbers = packed[places.get(ngram)]?.split(",");
          if (!numbers) return undefined;
          const value = {};
          for (let at = 0; at < numbers.length; at += 2) value[numbers[at]] = Number(numbers[at + 1]);
          Object.defineProperty(table, ngram, { value });
          return value;
        }
        export const ngramsData = { ...${JSON.stringify(rest)}, ngrams: Object.create(new Proxy({}, { get })) };`;
      return { contents };
    });
  },
};
