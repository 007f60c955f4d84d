import { posix } from "node:path";
import { getEncoding } from "encoding-sniffer";
import { unzipSync, type Zippable, zipSync } from "fflate";
import iconv from "iconv-lite";
import { Failure } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import { remember } from "../../support/lists.ts";
import { Splices } from "../flow/splices.ts";
import { COMPOUND_FILE } from "./kinds.ts";
import type { Writing } from "./writing.ts";
import { type Element, parseXml } from "./xml.ts";

export interface Relationship {
  id: string;
  /** The last word of its address, such as "footer". */
  type: string;
  /** The part's name in the archive. */
  target: string;
}

/** An XML part of a package, with the places in it that a translation may change. */
export interface Part {
  name: string;
  source: string;
  splices: Splices<Writing>;
  relationships: Relationship[];
  /** Parses it anew each time, so that no tree outlives its reader. */
  parse(consume?: (element: Element) => boolean): Element;
}

const COMPRESSED = /\.(?:jpe?g|png|gif|mp[34]|m4[av]|wdp|xlsx|docx|pptx|zip)$/i;
/** A fixed date makes the same translation the same bytes. */
const ZIP_DATE = new Date(1980, 0, 2);

/** What is left of the limit on unpacked size. Embedded packages share it. */
interface Unpacked {
  bytes: number;
  parts: number;
}

function unpack(bytes: Uint8Array, unpacked: Unpacked): Record<string, Uint8Array> {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  if (buffer.toString("hex", 0, 8) === COMPOUND_FILE)
    throw new Failure(buffer.includes("EncryptedPackage", 0, "utf16le") ? "encryptedOffice" : "binaryOffice");
  if (buffer.toString("latin1", 0, 2) !== "PK") throw new Failure("notOffice");
  try {
    // A first pass only adds up the stated sizes, beyond which nothing is inflated.
    unzipSync(bytes, {
      filter({ size, originalSize }) {
        unpacked.bytes += Math.max(size, originalSize);
        enforce("unpackedBytes", unpacked.bytes);
        enforce("parts", ++unpacked.parts);
        return false;
      },
    });
    return unzipSync(bytes);
  } catch (error) {
    throw error instanceof Failure ? error : new Failure("damagedArchive");
  }
}

/** The archive of a Word, PowerPoint or Excel file. Parts that no splice changes keep their bytes. */
export class OfficePackage {
  readonly #files: Record<string, Uint8Array>;
  /** Names are alike in any case. */
  readonly #names: Map<string, string>;
  readonly #parts = new Map<string, Part & { encoding: string }>();
  readonly #embedded = new Map<string, OfficePackage>();
  readonly #unpacked: Unpacked;

  constructor(bytes: Uint8Array, unpacked: Unpacked = { bytes: 0, parts: 0 }) {
    this.#unpacked = unpacked;
    this.#files = unpack(bytes, unpacked);
    this.#names = new Map(Object.keys(this.#files).map((name) => [name.toLowerCase().replaceAll("\\", "/"), name]));
  }

  get names(): string[] {
    return [...this.#names.values()];
  }

  /** The part that a file opens with. */
  mainPart(): Part {
    const main = this.relationshipsOf("").find(({ type }) => type === "officeDocument");
    if (!main) throw new Failure(this.#names.has("mimetype") ? "openDocument" : "notOffice");
    if (main.target.endsWith(".bin")) throw new Failure("binaryWorkbook");
    return this.part(main.target);
  }

  has(name: string): boolean {
    return this.#names.has(name.toLowerCase());
  }

  part(wanted: string): Part {
    const name = this.#names.get(wanted.toLowerCase());
    if (!name) throw new Failure("missingPart", { part: wanted });
    return remember(this.#parts, name, () => {
      enforce("partBytes", this.#files[name].length);
      const bytes = Buffer.from(this.#files[name]);
      const encoding = getEncoding(bytes.subarray(0, 3), { defaultEncoding: "utf-8" });
      const source = iconv.decode(bytes, encoding, { stripBOM: false });
      const parse: Part["parse"] = (consume) => {
        try {
          return parseXml(source, consume);
        } catch (cause) {
          const isMalformed = cause instanceof Failure && cause.code === "malformedXml";
          throw isMalformed ? new Failure("damagedPart", { part: name, cause }) : cause;
        }
      };
      const relationships = name.endsWith(".rels") ? [] : this.relationshipsOf(name.replaceAll("\\", "/"));
      return { name, source, encoding, splices: new Splices<Writing>(source), relationships, parse };
    });
  }

  /** The parts of some types that a part refers to, as far as they are there. */
  related({ relationships }: Pick<Part, "relationships">, ...types: string[]): Part[] {
    return relationships
      .filter(({ type, target }) => types.includes(type) && this.has(target))
      .map(({ target }) => this.part(target));
  }

  /** The part that an element's `r:id` names. */
  referredBy(part: Part, { attributes }: Element): Part | undefined {
    const id = Object.entries(attributes).find(([name]) => name.endsWith(":id"))?.[1];
    const target = part.relationships.find((relationship) => relationship.id === id)?.target;
    return target === undefined ? undefined : this.part(target);
  }

  /** Without those that lead out of the package, which are never followed. */
  relationshipsOf(name: string): Relationship[] {
    const folder = posix.dirname(`/${name}`);
    const list = posix.join(folder, "_rels", `${posix.basename(name)}.rels`).slice(1);
    if (!this.has(list)) return [];
    return this.part(list)
      .parse()
      .children.filter(({ attributes }) => attributes.TargetMode !== "External")
      .map(({ attributes: { Id = "", Type = "", Target = "" } }) => ({
        id: Id,
        type: posix.basename(Type),
        target: posix.resolve(folder, Target).slice(1),
      }));
  }

  /** A package inside this one, such as a chart's workbook. It is written with it. */
  embedded(wanted: string): OfficePackage {
    const name = this.#names.get(wanted.toLowerCase()) as string;
    return remember(this.#embedded, name, () => new OfficePackage(this.#files[name], this.#unpacked));
  }

  /** Gives nothing if no part changes. */
  write(writing: Writing): Uint8Array | undefined {
    const changed = new Map<string, Uint8Array>();
    for (const [name, { source, splices, encoding }] of this.#parts) {
      const written = splices.write(writing);
      if (written !== source) changed.set(name, iconv.encode(written, encoding));
    }
    for (const [name, embedded] of this.#embedded) {
      const written = embedded.write(writing);
      if (written) changed.set(name, written);
    }
    if (changed.size === 0) return undefined;
    const files: Zippable = {};
    for (const [name, bytes] of Object.entries(this.#files))
      files[name] = [changed.get(name) ?? bytes, { level: COMPRESSED.test(name) ? 0 : 1 }];
    return zipSync(files, { mtime: ZIP_DATE });
  }
}
