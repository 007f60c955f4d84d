import { Flow } from "../../main/formats/pdf/arrange/flow.ts";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { passageOf } from "../../main/formats/pdf/arrange/passage.ts";
import { openPdf } from "../../main/formats/pdf/objects/file.ts";
import { PageReader } from "../../main/formats/pdf/read/page-reader.ts";
import { typesetPage } from "../../main/formats/pdf/typeset/page.ts";
import { PageWriter } from "../../main/formats/pdf/write/page-writer.ts";
import { serialise } from "../../main/formats/pdf/write/serialise.ts";
import { frame, transformBox } from "../../shared/geometry.ts";
import { ATOM } from "../../shared/segment.ts";

async function arranged(bytes, from, number = 1) {
  const file = await openPdf(Buffer.from(bytes));
  const reader = new PageReader(file, "text");
  const source = file.pages[number - 1];
  const reading = await reader.read(source);
  return { file, reader, reading, page: arrangePage(number, transformBox(source.box, frame(0)), reading, true, from) };
}

/** A page's paragraphs as the translator would get them. */
export async function paragraphsOf(bytes, from, number = 1) {
  const { page } = await arranged(bytes, from, number);
  const flow = new Flow();
  return [...flow.add(page), ...flow.close()].map((chain) => passageOf(chain, () => true).text);
}

function phrasesOf(block, { origins }, target) {
  const atoms = origins.filter(({ atom }) => atom);
  const plain = (origins.findLast(({ atom }) => !atom) ?? origins[0]).run.style;
  const linked = origins.find(({ run }) => run.style.anchors)?.run.style;
  return (target.match(/\*[^*]+\*|\{[^}]+\}|\ufffc|[^*{\ufffc]+|./gs) ?? []).map((text) => {
    if (text === ATOM) return { block: block.id, text, style: atoms[0].run.style, atom: atoms.shift().atom };
    const look = /^\*.+\*$/.test(text) ? { ...plain, bold: true } : /^\{.+\}$/.test(text) && linked;
    return { block: block.id, text: look ? text.slice(1, -1) : text, style: look || plain };
  });
}

/**
 * Sets a page again without a model, as an edit does. `translate` gets each block's text and may return another,
 * with `*bold*` and `{linked}` words and the source's atoms in their order.
 */
export async function retype(bytes, locale, translate, { from = "de", number = 1 } = {}) {
  const { file, reader, reading, page } = await arranged(bytes, from, number);
  const segments = page.blocks
    .filter(({ role }) => role !== "leader")
    .map((block) => {
      const passage = passageOf([block], () => true);
      const target = translate(passage.text, block) ?? passage.text;
      const parts = [{ block: block.id, start: 0 }];
      return { parts, changed: target !== passage.text, target: phrasesOf(block, passage, target) };
    });
  const settings = typesetPage(page, segments, locale);
  const writer = new PageWriter(file, reader.drawings);
  await writer.write(reading, page, settings);
  writer.fonts.embedAll();
  return { out: Buffer.from(await serialise(file)), page, segments, settings };
}
