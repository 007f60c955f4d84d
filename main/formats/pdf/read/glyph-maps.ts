import { chain, scaling, translation } from "../../../../shared/geometry.ts";
import { commonest, last, remember, splitWhere, sum } from "../../../support/lists.ts";
import { numbers, syntaxOf } from "../objects/content.ts";
import { excerpt } from "../objects/excerpt.ts";
import type { PdfFile } from "../objects/file.ts";
import type { Font } from "../objects/fonts.ts";
import type { Glyph } from "../objects/glyph.ts";
import { Resources } from "../objects/resources.ts";
import type { Content } from "../objects/rewrite.ts";
import type { View } from "../pixels/look.ts";
import { boxOfMask, type Sighting } from "../pixels/sighting.ts";
import { renderVersions } from "../visibility/versions.ts";

/** A word with a glyph in it whose meaning is in doubt. */
interface Sample {
  word: Glyph[];
  doubted: Glyph;
}

/** What may well stand between two small letters. */
const USUAL_IN_WORDS = /^(?:(?!\p{Lu})\p{L}+|\p{M}|[-‐‑–'’´`./,:;@_*&·=+\u00ad\u200b-\u200d]|\s+)$/u;
/** In ems. Brackets and quotation marks are narrower than any ligature. */
const NARROWEST_LIGATURE = 0.44;
const WIDEST_SPACE = 0.7;
const MOST_SAMPLES = 4;
const MOST_CODES = 24;
/** In points: the type in which samples are shown to the reader, and the height of each one's row. */
const SHOWN = { size: 14, row: 30, width: 400 };

const isSmallLetter = (glyph: Glyph | undefined): boolean => /^\p{Ll}/u.test(glyph?.text ?? "");

function wordsOf(glyphs: Glyph[]): Glyph[][] {
  const isApart = (glyph: Glyph, before: Glyph): boolean =>
    glyph.show.font !== before.show.font ||
    Math.abs(Math.hypot(glyph.x - before.x, glyph.y - before.y) / before.size - before.width) > 0.15;
  const shown = glyphs.filter(({ hidden, twinOf, text }) => !hidden && !twinOf && text !== " ");
  return splitWhere(shown, (glyph, word) => isApart(glyph, last(word)));
}

const isOdd = ({ text, show, width, hidden }: Glyph): boolean =>
  width > 0 && !hidden && !show.font.traits.special && !USUAL_IN_WORDS.test(text);

/** Whether a glyph stands where only a letter would, though its font says that it is a sign or a capital. */
function mayBeLigature({ text, width }: Glyph, before: Glyph | undefined, after: Glyph | undefined): boolean {
  if (text >= "a" && text <= "z") return false;
  if (!text) return isSmallLetter(before) || isSmallLetter(after);
  if (text === " " || width < NARROWEST_LIGATURE || !isSmallLetter(after)) return false;
  return /^[\p{L}\p{N}]/u.test(text) ? isSmallLetter(before) : !/^[\p{Pi}\p{Pf}„—…•§€]/u.test(text);
}

function isDoubtful(uses: Sample[]): boolean {
  const inWords = uses.filter(({ word, doubted }) => {
    const at = word.indexOf(doubted);
    return mayBeLigature(doubted, word[at - 1], word[at + 1]);
  });
  // One capital or figure inside a word is more likely a name's.
  return inWords.length >= Math.max(/^[A-Z\d]$/.test(uses[0].doubted.text) ? 2 : 1, 0.6 * uses.length);
}

/** Corrects fonts that name a ligature as some sign, or that name neither it nor their space. Each glyph is checked once. */
export class GlyphMaps {
  readonly #file: PdfFile;
  readonly #read: ((view: View) => Promise<Sighting>) | undefined;
  readonly #checks = new Map<Font, Map<string, Promise<void>>>();

  /** Without `read`, only spaces are found. */
  constructor(file: PdfFile, read: ((view: View) => Promise<Sighting>) | undefined) {
    this.#file = file;
    this.#read = read;
  }

  async correct(glyphs: Glyph[]): Promise<void> {
    const unnamed = glyphs.filter((glyph) => !glyph.text && isOdd(glyph));
    const narrow = unnamed.flatMap((doubted) => (doubted.width < WIDEST_SPACE ? { word: [doubted], doubted } : []));
    await this.#once(narrow, "space", (uses) => this.#findSpaces(uses));
    // Few pages have a sign before a small letter, and the others need no search for their words.
    const mayLie = glyphs.filter((glyph, at) => !glyph.text || mayBeLigature(glyph, glyphs[at - 1], glyphs[at + 1]));
    const codes = new Set(mayLie.filter(isOdd).map(({ code }) => code));
    if (!this.#read || codes.size === 0) return;
    const samples = wordsOf(glyphs).flatMap((word) =>
      word.flatMap((doubted) => (codes.has(doubted.code) && isOdd(doubted) ? { word, doubted } : [])),
    );
    await this.#once(samples, "letters", (uses) => this.#readLigatures(uses));
  }

  /** Checks the codes that have not been checked for `what`, and waits for those that are being checked. */
  async #once(samples: Sample[], what: "space" | "letters", check: (uses: Sample[][]) => Promise<void>): Promise<void> {
    for (const [font, own] of Map.groupBy(samples, ({ doubted }) => doubted.show.font)) {
      const checks = remember(this.#checks, font, () => new Map());
      const byCode = Map.groupBy(own, ({ doubted }) => what + doubted.code);
      const fresh = [...byCode].filter(([code, uses]) => !checks.has(code) && (what === "space" || isDoubtful(uses)));
      // A font with more such glyphs has no usable map, and its pages are read from pixels.
      if (fresh.length > 0 && (what === "space" || fresh.length <= MOST_CODES)) {
        const checking = check(fresh.map(([, uses]) => uses));
        for (const [code] of fresh) checks.set(code, checking);
      }
      await Promise.all([...byCode.keys()].map((code) => checks.get(code)));
    }
  }

  /** A word to a row, the first at the bottom. */
  #rows(words: Glyph[][]): Content {
    const resources = new Resources(this.#file.context, undefined);
    const rows = words.map((word, row) => {
      const { font } = word[0].show;
      const matrix = chain(
        scaling(SHOWN.size / Math.abs(font.em), SHOWN.size / font.em),
        translation(SHOWN.size, (row + 0.4) * SHOWN.row),
      );
      return `${resources.add("Font", font.entry)} 1 Tf ${numbers(matrix)} Tm ${syntaxOf(word.map(({ code }) => code).join(""))} Tj`;
    });
    return { content: `BT ${rows.join("\n")} ET`, resources };
  }

  /** A glyph without a name and without ink is a space. */
  async #findSpaces(uses: Sample[][]): Promise<void> {
    const glyphs = uses.map(([{ doubted }]) => doubted);
    const box = { left: 0, top: 0, right: 3 * SHOWN.size, bottom: glyphs.length * SHOWN.row };
    const {
      rasters: [{ data }],
    } = await renderVersions(this.#file, box, [this.#rows(glyphs.map((glyph) => [glyph]))]);
    const share = data.length / glyphs.length;
    for (const [row, { show, code }] of glyphs.toReversed().entries())
      if (data.subarray(row * share, (row + 1) * share).every((value) => value > 250)) show.font.rename(code, " ");
  }

  async #readLigatures(uses: Sample[][]): Promise<void> {
    const known = ({ word }: Sample): number =>
      sum(word.map(({ text }) => Number(/\p{L}/u.test(text)))) - 0.9 * word.length;
    const samples = uses.flatMap((own) => own.toSorted((a, b) => known(b) - known(a)).slice(0, MOST_SAMPLES));
    const { content, resources } = this.#rows(samples.map(({ word }) => word));
    const box = { left: 0, top: 0, right: SHOWN.width, bottom: samples.length * SHOWN.row };
    const pdf = await excerpt(this.#file.context, { box, content, resources: resources.dict });
    // If the reader fails, the font is left as it is.
    const { lines = [] } = (await this.#read?.({ pdf, box, dpi: 200 }).catch(() => undefined)) ?? {};
    const readings = samples.flatMap(({ word, doubted }, row) => {
      const isInRow = ({ top, bottom }: { top: number; bottom: number }): boolean =>
        Math.floor((top + bottom) / 2 / SHOWN.row) === row;
      const seen = lines
        .filter((line) => isInRow(boxOfMask(line)))
        .flatMap(({ words }) => words.map(({ text }) => text));
      // The letters on either side are known, so the glyph reads as what lies between them.
      const pattern = word.map((glyph) =>
        glyph === doubted ? "(.{1,3}?)" : /^\p{Ll}+$/u.test(glyph.text) ? glyph.text.normalize("NFKC") : ".{0,3}?",
      );
      const [, text] = (word.length < 40 && new RegExp(`^${pattern.join("")}$`, "u").exec(seen.join(""))) || [];
      return text ? { doubted, text } : [];
    });
    for (const own of Map.groupBy(readings, ({ doubted }) => doubted.code).values()) {
      const text = commonest(own, (reading) => reading.text);
      const [{ doubted }] = own;
      if (/^\p{Ll}{2,3}$/u.test(text) || (!doubted.text && /^\p{Ll}$/u.test(text)))
        doubted.show.font.rename(doubted.code, text);
    }
  }
}
