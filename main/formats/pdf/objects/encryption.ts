import {
  PDFArray,
  type PDFContext,
  PDFDict,
  PDFHexString,
  type PDFObject,
  PDFParser,
  PDFRawStream,
  type PDFRef,
  PDFString,
} from "@cantoo/pdf-lib";
// The package does not export its ciphers; the build bundles it, so this path never reaches users.
import { CipherTransformFactory } from "../../../../node_modules/@cantoo/pdf-lib/es/core/crypto.js";
import { Failure, messageOf } from "../../../../shared/errors.ts";
import { at, dictOf, filtersOf, itemsOf, nameAt } from "./objects.ts";

/** What it takes to lock the output with the input's own key, so that both passwords and all permissions carry over. */
export interface Encryption {
  ciphers: CipherTransformFactory;
  dictionary: PDFDict;
  id: PDFObject | undefined;
}

const isString = (object: unknown): object is PDFString | PDFHexString =>
  object instanceof PDFString || object instanceof PDFHexString;

class DecryptingParser extends PDFParser {
  /** pdf-lib keeps a decrypted string's bytes as if they were still escaped, which garbles brackets and backslashes. */
  protected override parseString(ref?: PDFRef): PDFString {
    const parsed = super.parseString(ref);
    return ref
      ? PDFString.of(parsed.asString().replace(/[\\()\r]/g, (byte) => (byte === "\r" ? "\\r" : `\\${byte}`)))
      : parsed;
  }
}

function unlock(dictionary: PDFDict, id: PDFObject | undefined, password: string | undefined): CipherTransformFactory {
  const [first] = itemsOf(id);
  const open = (attempt?: string) =>
    new CipherTransformFactory(dictionary, isString(first) ? first.asBytes() : new Uint8Array(), attempt);
  if (nameAt(dictionary, "Filter") !== "Standard") throw new Failure("encryptedForCertificate");
  try {
    return open();
  } catch (error) {
    if (messageOf(error) !== "NEEDS PASSWORD") throw error;
  }
  if (!password) throw new Failure("needsPassword");
  try {
    return open(password);
  } catch {
    throw new Failure("wrongPassword");
  }
}

/** A page's content starts with zlib's header or with plain text, as ciphertext hardly ever does. */
function isNoise(content: PDFRawStream): boolean {
  const [filter] = filtersOf(content);
  const [first, second] = content.contents;
  if (filter === "FlateDecode") return first % 16 !== 8 || (256 * first + second) % 31 !== 0;
  return !filter && !/^[\s -~]+$/.test(String.fromCharCode(...content.contents.subarray(0, 12)));
}

/**
 * Whether the pages' `contents` are ciphertext still, because the lock is damaged or the trailer has lost it.
 * A lock alone proves nothing, since some programs leave it behind when they decrypt.
 */
export function isStillLocked(stored: PDFContext, contents: unknown[]): boolean {
  const streams = contents
    .filter((content) => content instanceof PDFRawStream)
    .filter((stream) => stream.contents.length > 0);
  if (streams.length === 0 || !streams.every(isNoise)) return false;
  const isLock = ([, object]: [PDFRef, PDFObject]): boolean => nameAt(object, "Filter") === "Standard";
  return !!stored.trailerInfo.Encrypt || stored.enumerateIndirectObjects().some(isLock);
}

/** `locked` is the file parsed without a key, which is enough to find out how it is encrypted. */
export async function decrypt(
  bytes: Uint8Array,
  locked: PDFContext,
  dictionary: PDFDict,
  password?: string,
): Promise<{ context: PDFContext; encryption: Encryption }> {
  const id = locked.lookup(locked.trailerInfo.ID);
  const ciphers = unlock(dictionary, id, password);
  // pdf-lib declares its types on its CommonJS twin of the class.
  const parser = new DecryptingParser(
    bytes,
    Infinity,
    false,
    false,
    false,
    ciphers as unknown as ConstructorParameters<typeof PDFParser>[5],
  );
  const context = await parser.parseDocument();
  for (const [ref, object] of locked.enumerateIndirectObjects()) {
    if (staysClear(object, ciphers)) context.assign(ref, object);
  }
  // Cross-reference streams are never encrypted, so only the first parse has read their trailer.
  context.trailerInfo = { ...locked.trailerInfo, Encrypt: undefined, ID: id };
  // Its entries may be references, which mean nothing once the output is renumbered.
  for (const name of dictionary.keys()) dictionary.set(name, at(dictionary, name.decodeText()) ?? name);
  return { context, encryption: { ciphers, dictionary, id } };
}

function staysClear(object: PDFObject, ciphers: CipherTransformFactory): boolean {
  return (
    !ciphers.encryptMetadata &&
    ciphers.algorithm >= 4 &&
    object instanceof PDFRawStream &&
    nameAt(object, "Type") === "Metadata"
  );
}

/** Encrypts every string and stream in place. Object streams must not be used after this. */
export function encrypt(context: PDFContext, { ciphers, dictionary, id }: Encryption): void {
  const forStreams: CipherTransformFactory = Object.assign(Object.create(ciphers), { strf: ciphers.stmf });
  for (const [ref, object] of context.enumerateIndirectObjects()) {
    const lock = (bytes: Uint8Array, factory: CipherTransformFactory): Buffer => {
      const cipher = factory.createCipherTransform(ref.objectNumber, ref.generationNumber);
      return Buffer.from(cipher.encryptString(Buffer.from(bytes).toString("latin1")), "latin1");
    };
    // Direct objects can be shared between holders, so each holder gets a copy.
    const locked = (item: PDFObject): PDFObject => {
      if (isString(item)) return PDFHexString.of(lock(item.asBytes(), ciphers).toString("hex"));
      if (item instanceof PDFArray) return context.obj(item.asArray().map(locked));
      const dict = dictOf(item);
      if (!dict) return item;
      const copy = PDFDict.fromMapWithContext(
        new Map(dict.entries().map(([name, value]) => [name, locked(value)])),
        context,
      );
      return item instanceof PDFRawStream ? PDFRawStream.of(copy, lock(item.contents, forStreams)) : copy;
    };
    if (!staysClear(object, ciphers)) context.assign(ref, locked(object));
  }
  context.trailerInfo = { ...context.trailerInfo, Encrypt: context.register(dictionary), ID: id };
}

/** The file's own key, which either of its passwords yields and nothing else does. */
export function secretOf({ ciphers }: Encryption): Uint8Array {
  return ciphers.encryptionKey;
}
