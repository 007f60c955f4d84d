// pdf-lib's parser trusts its input, and makes its helpers itself, so the limits have to go into its classes.
import { type PDFContext, PDFNull, PDFObjectParser, PDFParser, PDFRef, PDFXRefStreamParser } from "@cantoo/pdf-lib";
// The package does not export this class; the build bundles it, so this path never reaches users.
import ByteStream from "../../../../node_modules/@cantoo/pdf-lib/es/core/parser/ByteStream.js";
import { Failure } from "../../../../shared/errors.ts";
import { enforce } from "../../../../shared/limits.ts";
import { decoded } from "./objects.ts";

/** A sound file is read a few times over at most. Some damage has it read to its end anew from every object. */
const MOST_READINGS = 100;
/** Twice what the standard allows, which leaves room for the objects that a translation adds. */
const MOST_OBJECTS = 2 ** 24 - 1;

type Method<This> = (this: This, ...parameters: unknown[]) => unknown;

function wrap<This>(prototype: object, name: string, around: (self: This, original: () => unknown) => unknown): void {
  const original: Method<This> = Reflect.get(prototype, name);
  const wrapped: Method<This> = function (...parameters) {
    return around(this, () => original.apply(this, parameters));
  };
  Reflect.set(prototype, name, wrapped);
}

/** Its count of columns, which only messages show, becomes the count of all bytes read. */
Object.assign(ByteStream.prototype, {
  next(this: { bytes: Uint8Array; idx: number; column: number; length: number }): number {
    if (++this.column > MOST_READINGS * (this.length + 1024)) throw new Failure("endlessObjects");
    return this.bytes[this.idx++];
  },
});

const unpacked = new WeakMap<object, number>();
ByteStream.fromPDFRawStream = (stream) => {
  const bytes = decoded(stream as never);
  const { context } = stream.dict;
  unpacked.set(context, (unpacked.get(context) ?? 0) + bytes.length);
  enforce("objectBytes", unpacked.get(context) as number);
  return ByteStream.of(bytes);
};

// Nothing uses the entries, and a file can claim billions.
wrap(PDFXRefStreamParser.prototype, "parseEntries", () => []);

// An object with an impossible number is dropped, and a reference to one is null, so that neither reaches the output.
const isPossible = ({ objectNumber, generationNumber }: PDFRef): boolean =>
  objectNumber === (objectNumber & MOST_OBJECTS) && generationNumber === (generationNumber & 0xffff);
wrap(PDFParser.prototype, "parseDocument", async (_, parse) => {
  const context = (await parse()) as PDFContext;
  context.largestObjectNumber = 0;
  for (const [ref] of context.enumerateIndirectObjects()) {
    if (isPossible(ref)) context.largestObjectNumber = Math.max(context.largestObjectNumber, ref.objectNumber);
    else context.delete(ref);
  }
  return context;
});
wrap(PDFObjectParser.prototype, "parseNumberOrRef", (_, parse) => {
  const found = parse();
  return found instanceof PDFRef && !isPossible(found) ? PDFNull : found;
});

let depth = 0;
for (const name of ["parseArray", "parseDict"])
  wrap(PDFObjectParser.prototype, name, (_, parse) => {
    try {
      enforce("nesting", ++depth);
      return parse();
    } finally {
      depth--;
    }
  });

// The parser skips an object that fails in any way. A limit must end the parse instead.
const refusals = new WeakMap<object, Failure>();
wrap<object>(PDFParser.prototype, "parseIndirectObject", (parser, parse) =>
  (parse() as Promise<unknown>).catch((error) => {
    if (error instanceof Failure && error.kind === "limit") refusals.set(parser, error);
    throw error;
  }),
);
wrap<object>(PDFParser.prototype, "tryToParseInvalidIndirectObject", (parser, skip) => {
  if (refusals.has(parser)) throw refusals.get(parser);
  return skip();
});
