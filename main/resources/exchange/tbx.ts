import type { TagPair, Term } from "../../../shared/resources.ts";
import type { Entry } from "./glossary-table.ts";
import { Sides } from "./language-tags.ts";
import { BARRED } from "./term-cells.ts";
import {
  childrenOf,
  descendantsOf,
  type Element,
  escaped,
  expectRoot,
  languageOf,
  oneLine,
  readXml,
  textOf,
  xmlDocument,
} from "./xml.ts";

const STATUS_FIELD = /status|normativeAuthorization|^usage$/i;
const DEPRECATED = '<termNote type="administrativeStatus">deprecatedTerm-admn-sts</termNote>';
const PREFERRED = /preferred/i;

interface Wording {
  text: string;
  status: string;
  section: Element;
}

/** TBX 3 may name a field by its element, and the older forms do so by a `type`. */
function fieldOf({ name, attributes }: Element): string {
  return attributes.type ?? name.replace(/^.*:/, "");
}

/** A status is a field's value, or in some tools a field of its own that is true. */
function statusOf(section: Element): string {
  return descendantsOf(section)
    .map((field) => {
      const value = textOf(field).trim();
      return value === "true" ? fieldOf(field) : STATUS_FIELD.test(fieldOf(field)) ? value : "";
    })
    .join(" ");
}

function wordingsOf(language: Element): Wording[] {
  return childrenOf(language, "tig", "ntig", "termSec").flatMap((section) => {
    const term = descendantsOf(section).find(({ name }) => name === "term");
    const text = term && oneLine(textOf(term));
    return text ? [{ text, status: statusOf(section), section }] : [];
  });
}

function noteOf(holders: Element[]): string | undefined {
  return holders
    .flatMap((holder) => [holder, ...childrenOf(holder, "descripGrp")])
    .flatMap(({ children }) => children.filter((child) => typeof child !== "string"))
    .filter((field) => field.name === "note" || /^definition$/i.test(fieldOf(field)))
    .map((field) => textOf(field).trim())
    .find(Boolean);
}

function termsOf(entry: Element, sides: Sides): Term[] {
  const languages = childrenOf(entry, "langSet", "langSec");
  const from = sides.pick("from", languages, languageOf);
  const to = sides.pick("to", languages, languageOf);
  const target = to
    .flatMap((language) => {
      const allowed = wordingsOf(language).filter(({ status }) => !BARRED.test(status));
      return [...allowed.filter(({ status }) => PREFERRED.test(status)), ...allowed];
    })
    .at(0);
  const barred = to.flatMap(wordingsOf).filter(({ status }) => BARRED.test(status));
  // A deprecated source term still occurs in documents, and still needs the right translation.
  return from.flatMap(wordingsOf).flatMap((source) =>
    [...(target ? [target] : []), ...barred].map((wording) => {
      const note = noteOf([entry, wording.section, ...to, source.section, ...from]);
      return {
        source: source.text,
        target: wording.text,
        ...(note && { note }),
        ...(wording !== target && { forbidden: true }),
      };
    }),
  );
}

export function readTbx(bytes: Buffer, pair: TagPair): Entry[] {
  const sides = new Sides(pair);
  const entries: Term[][] = [];
  readXml(bytes, {
    open: (element, depth) => depth === 0 && expectRoot(element, "a TBX glossary", "martif", "tbx"),
    records: ["termEntry", "conceptEntry"],
    record: (entry) => entries.push(termsOf(entry, sides)),
  });
  if (entries.length > 0 && entries.flat().length === 0) throw sides.nothingFound("entry with a usable term in");
  return entries.map((terms, index) => ({ line: index + 1, terms }));
}

/** The 2008 form, which is the one that OmegaT reads. */
export function writeTbx(terms: Term[], { from, to }: TagPair): string {
  const side = (tag: string, term: string, status = ""): string =>
    `<langSet xml:lang="${escaped(tag)}"><tig><term>${escaped(term)}</term>${status}</tig></langSet>`;
  return xmlDocument([
    `<martif type="TBX" xml:lang="${escaped(from)}">`,
    "  <martifHeader><fileDesc><sourceDesc><p>Interline</p></sourceDesc></fileDesc></martifHeader>",
    "  <text><body>",
    ...terms.map(({ source, target, note, forbidden }, index) => {
      const remark = note ? `<note>${escaped(note)}</note>` : "";
      return `    <termEntry id="c${index + 1}">${remark}${side(from, source)}${side(to, target, forbidden ? DEPRECATED : "")}</termEntry>`;
    }),
    "  </body></text>",
    "</martif>",
  ]);
}
