import { PDFRawStream } from "@cantoo/pdf-lib";
import { Failure } from "../../../../shared/errors.ts";
import { enforce } from "../../../../shared/limits.ts";
import { remember } from "../../../support/lists.ts";
import { type Operator, operatorsIn } from "./content.ts";
import { hasLostContent, requireSound } from "./damage.ts";
import type { PdfPage } from "./file.ts";
import { decoded } from "./objects.ts";

export interface ParsedStream {
  source: string;
  operators: Iterable<Operator>;
}

/** Operators take many times the memory of their source, so beyond these a page's are parsed anew for each use. */
const MOST_KEPT = 100_000;

function unpack(streams: PDFRawStream[], used = { bytes: 0 }): string {
  const parts = streams.map((stream) => {
    const content = decoded(stream);
    used.bytes += content.length;
    enforce("streamBytes", used.bytes);
    return content.toString("latin1");
  });
  return parts.join("\n");
}

const streamsOf = ({ contents }: PdfPage): PDFRawStream[] => contents.filter((part) => part instanceof PDFRawStream);

export const contentOf = (page: PdfPage): string => unpack(streamsOf(page));

/** The content of a page and of its forms, each unpacked and checked for damage once. */
export class PageStreams {
  readonly page: PdfPage;
  readonly own: ParsedStream;
  readonly #forms = new Map<PDFRawStream, ParsedStream>();
  readonly #used = { bytes: 0, operators: 0 };

  constructor(page: PdfPage) {
    if (hasLostContent(page)) throw new Failure("damagedContent");
    this.page = page;
    this.own = this.#parse(streamsOf(page));
  }

  form(stream: PDFRawStream): ParsedStream {
    return remember(this.#forms, stream, () => this.#parse([stream]));
  }

  #parse(streams: PDFRawStream[]): ParsedStream {
    const used = this.#used;
    const source = unpack(streams, used);
    const kept: Operator[] = [];
    function* counted(): Generator<Operator> {
      for (const operator of operatorsIn(source)) {
        enforce("operators", ++used.operators);
        if (used.operators <= MOST_KEPT) kept.push(operator);
        yield operator;
      }
    }
    requireSound(streams, source, counted());
    if (used.operators <= MOST_KEPT) return { source, operators: kept };
    kept.length = 0;
    return { source, operators: { [Symbol.iterator]: () => operatorsIn(source) } };
  }
}
