import { endingOf } from "../../support/files.ts";
import { blockFile } from "../block-content.ts";
import type { BlockDocument } from "../block-format.ts";
import type { Format } from "../format.ts";

function textFormat(endings: string[], read: (bytes: Buffer) => Promise<BlockDocument>): Format {
  return {
    endings,
    open: async (bytes, { name }) => blockFile(await read(bytes), [...new Set([endingOf(name), ...endings])]),
  };
}

export const textFormats = [
  textFormat(["txt"], async (bytes) => (await import("./plain-text.ts")).openPlainText(bytes)),
  textFormat(["md", "markdown"], async (bytes) => (await import("./markdown.ts")).openMarkdown(bytes)),
];
