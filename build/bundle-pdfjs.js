// Builds the engines' copy of pdf.js. Every PDF needs it for its fonts, so it is kept from loading what that does not take.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { transform } from "esbuild";

const FROM = "node_modules/pdfjs-dist/legacy/build";
const TO = "dist/packages/pdfjs-dist";
const NOTICE =
  "/* pdf.js, by the Mozilla Foundation, under Apache-2.0. Changed by Interline's build/bundle-pdfjs.js. */";

/** A mere look at `Response` has Node load its HTTP client. */
const NO_RESPONSE = ['typeof Response.prototype.bytes !== "function"', "false"];

const CHANGES = {
  "pdf.mjs": [
    NO_RESPONSE,
    // main/formats/pdf/objects/pdfjs.ts gives it these when they are first used.
    ['      canvas = require("@napi-rs/canvas");\n    } catch', "} catch"],
    ["if (!globalThis.DOMMatrix) {", "if (false) {"],
    ["if (!globalThis.Path2D) {", "if (false) {"],
    // There is no web page to hand a font to.
    [/base64,\$\{data\.toBase64\(\)\}/, "base64,"],
  ],
  "pdf.worker.mjs": [
    NO_RESPONSE,
    [
      "let BrotliDecode = makeBrotliDecode();",
      "let BrotliDecode = (bytes) => (BrotliDecode = makeBrotliDecode())(bytes);",
    ],
  ],
};

export async function bundlePdfjs() {
  mkdirSync(TO, { recursive: true });
  for (const [file, changes] of Object.entries(CHANGES)) {
    const source = changes.reduce(
      (text, [before, after]) => {
        if (text.split(before).length !== 2) throw new Error(`pdf.js has changed: ${file} should have ${before} once`);
        return text.replace(before, String(after));
      },
      readFileSync(`${FROM}/${file}`, "utf8"),
    );
    const { code } = await transform(source, { format: "esm", minify: true, banner: NOTICE, logLevel: "error" });
    writeFileSync(`${TO}/${file}`, code);
  }
}
