import { join } from "node:path";
import { once, remember } from "../../../support/lists.ts";
import { folderOf, isInstalled } from "../../../support/packs/pack.ts";
import { IDEOGRAPHIC, LETTER_WITH_MARKS } from "../../../support/scripts.ts";
import type { Style } from "../page.ts";
import type { Face } from "./face.ts";
import { type Design, faceOf, loadFace } from "./faces.ts";
import { FONT_PACKS, type FontPack, fileOf, packFor } from "./packs.ts";

type Look = Pick<Style, "family" | "bold" | "italic">;

export interface Choice {
  face: Face;
  /** Set where italics are wanted and the typeface has none. */
  slanted?: boolean;
}

/** The typefaces that come with the app for scripts that the text faces lack. */
const COMPANIONS: { script: RegExp; serif: Design; sans: Design; hasItalics?: boolean }[] = [
  { script: /^\p{scx=Arabic}/u, serif: "NotoNaskhArabic", sans: "NotoSansArabic" },
  { script: /^\p{scx=Devanagari}/u, serif: "NotoSerifDevanagari", sans: "NotoSansDevanagari" },
  { script: /^\p{scx=Thai}/u, serif: "Sarabun", sans: "Sarabun", hasItalics: true },
];

/** Finds an installed face for any character. The target decides between the regional forms of a Chinese character. */
export class Repertoire {
  readonly #own: FontPack | undefined;
  readonly #installed = once(() => FONT_PACKS.filter(isInstalled));
  readonly #packFaces = new Map<string, Face>();

  constructor(locale: string) {
    this.#own = packFor(locale);
  }

  /** The best face for what the text face lacks. `text` is a character with its marks. */
  find(text: string, look: Look): Choice | undefined {
    for (const choice of this.#choices(text, look)) if (choice.face.has(text)) return choice;
    return undefined;
  }

  /** The pack that would have a character. */
  packWith(text: string): FontPack | undefined {
    const script = /\p{scx=Hangul}/u.test(text) ? "Kore" : /[ぁ-ヿ]/.test(text) ? "Jpan" : "Hans";
    const likely = IDEOGRAPHIC.test(text) || script === "Kore" ? [this.#own?.script, script] : [];
    return likely
      .map((wanted) => FONT_PACKS.find((pack) => pack.script === wanted))
      .find((pack) => pack && !this.#installed().includes(pack));
  }

  /** One at a time, since each may have to be loaded. */
  *#choices(text: string, look: Look): Generator<Choice> {
    const { bold, italic } = look;
    const kind = look.family === "serif" ? "serif" : "sans";
    for (const { hasItalics = false, ...designs } of COMPANIONS.filter(({ script }) => script.test(text)))
      yield { face: faceOf(designs[kind], { bold, italic: italic && hasItalics }), slanted: italic && !hasItalics };
    if (this.#own && this.#installed().includes(this.#own)) yield this.#fromPack(this.#own, look);
    yield { face: faceOf(kind === "serif" ? "Tinos" : "Arimo", look) };
    for (const isBold of bold ? [true, false] : [false])
      yield { face: faceOf("DejaVuSans", { bold: isBold, italic: false }), slanted: italic && /\p{L}/u.test(text) };
    for (const pack of this.#installed()) yield this.#fromPack(pack, look);
  }

  #fromPack(pack: FontPack, { family, bold, italic }: Look): Choice {
    const file = fileOf(family === "serif" ? pack.serif : pack.sans, bold);
    return { face: remember(this.#packFaces, file, () => loadFace(join(folderOf(pack), file))), slanted: italic };
  }
}

const MOST_NAMED = 5;

/** Names the characters of a text that no installed font has, and a font pack that does. */
export function describeMissing(text: string, locale: string): string | undefined {
  const repertoire = new Repertoire(locale);
  const plain = { family: "sans", bold: false, italic: false } as const;
  const characters = new Set(text.replace(/[\s\ufffc]/g, " ").match(LETTER_WITH_MARKS));
  const missing = [...characters].filter((character) => !repertoire.find(character, plain));
  if (missing.length === 0) return undefined;
  const codeOf = (character: string): string =>
    `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
  const names = missing
    .slice(0, MOST_NAMED)
    .map((one) => `${/\p{C}/u.test(one) ? "" : `"${one}" `}(${[...one].map(codeOf).join(" ")})`);
  const more = missing.length > MOST_NAMED ? ` and ${missing.length - MOST_NAMED} more` : "";
  const pack = missing.map((character) => repertoire.packWith(character)).find(Boolean);
  return `no installed font has ${names.join(", ")}${more}${pack ? `; the font pack ${pack.name} would help` : ""}`;
}
