import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { compileFunction } from "node:vm";
import { MECAB } from "../../language/mecab-pack.ts";
import { once } from "../../support/lists.ts";
import { folderOf } from "../../support/packs/pack.ts";

interface Mecab {
  ccall(name: string, returns: "number" | "string", types: string[], values: unknown[]): number | string;
  _malloc(bytes: number): number;
  _free(address: number): void;
}

/** Puts spaces between Japanese words. Only MeCab itself, with the IPA dictionary, cuts exactly as sacreBLEU does. */
export const loadMecab = once(async (): Promise<(text: string) => string> => {
  const [script, wasmBinary, dictionary] = await Promise.all(
    ["js", "wasm", "data"].map((ending) => readFile(join(folderOf(MECAB), `libmecab.${ending}`))),
  );
  // The package is built for browsers and refuses to start where it sees `process`.
  const body = script.toString().replaceAll("import.meta.url", '""').replace("export default", "return");
  const start = compileFunction(body, ["process", "window"])(undefined, {
    encodeURIComponent,
    location: { pathname: "" },
  });
  const mecab: Mecab = await start({ wasmBinary, locateFile: String, getPreloadedPackage: () => dictionary.buffer });
  const tagger = mecab.ccall("mecab_new2", "number", ["string"], ["-Owakati"]);
  return (text) => {
    const bytes = Buffer.byteLength(text);
    const room = 2 * bytes + 16;
    const types = ["number", "string", "number", "number", "number"];
    const result = mecab._malloc(room);
    try {
      return String(mecab.ccall("mecab_sparse_tostr3", "string", types, [tagger, text, bytes, result, room]));
    } finally {
      mecab._free(result);
    }
  };
});
