import { isUtf8 } from "node:buffer";
import { getEncoding } from "encoding-sniffer";
import iconv from "iconv-lite";
import { Failure } from "../../../shared/errors.ts";
import { enforce } from "../../../shared/limits.ts";
import type { WrittenBlocks } from "../block-format.ts";

export interface TextFile {
  /** Without the byte order mark. */
  text: string;
  /** Encodes a translation as the file was encoded, where that encoding can hold it. */
  encode(text: string): WrittenBlocks;
}

const MARK = "\ufeff";
const WESTERN = "windows-1252";
/** Western European words have no such run of accented letters, but Cyrillic or Greek misread as Western has. */
const MISREAD = /[\xc0-\xff]{5}/;

export function readTextFile(bytes: Uint8Array): TextFile {
  enforce("textBytes", bytes.length);
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const encoding = getEncoding(buffer.subarray(0, 3), { defaultEncoding: isUtf8(buffer) ? "utf-8" : WESTERN });
  const whole = iconv.decode(buffer, encoding, { stripBOM: false });
  const isIntact = iconv.encode(whole, encoding).equals(buffer) && !whole.includes("\0");
  if (!isIntact || (encoding === WESTERN && MISREAD.test(whole))) throw new Failure("notText");
  const mark = whole.startsWith(MARK) ? MARK : "";
  return {
    text: whole.slice(mark.length),
    encode(text) {
      const encoded = iconv.encode(mark + text, encoding);
      if (encoding !== WESTERN || iconv.decode(encoded, encoding) === text) return { bytes: encoded, notices: [] };
      return {
        bytes: Buffer.from(MARK + text),
        notices: ["The translation is saved as UTF-8, since the original's Windows-1252 cannot hold it."],
      };
    },
  };
}
