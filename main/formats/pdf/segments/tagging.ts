import { type Inline, type Markup, parseMarkup, toMarkup } from "../../../../shared/markup.ts";
import { ATOM } from "../../../../shared/segment.ts";
import type { Translation } from "../../../engines/neural/guards/sentence.ts";
import { splitWhere } from "../../../support/lists.ts";
import type { Passage } from "../arrange/passage.ts";
import { type Atom, type Phrase, type Run, type Style, textOf } from "../page.ts";
import { gatherPhrases, type Lettering, lookOf, paletteOf, TOKEN } from "./phrases.ts";

type Stretch = Omit<Lettering, "start">;

/** A no-break space is the translator's choice; other white space and control characters are not. */
const BLANK = /(?:[^\S\u00a0\u202f]|[\p{Cc}\ufffc])+/gu;

function describe(style: Style, plain: Style | undefined): string {
  const traits = [
    style.anchors && "link",
    style.bold && !plain?.bold && "bold",
    style.italic && !plain?.italic && "italic",
    style.rule && (style.rule.thickness > 0.5 ? "highlighted" : "underlined"),
    style.family !== plain?.family && style.family,
    JSON.stringify(style.ink.fill) !== JSON.stringify(plain?.ink.fill) && "coloured",
  ];
  return traits.filter(Boolean).join(" ") || "regular";
}

/** A passage's characters with their looks. A space has the look of its neighbours only if they agree. */
function stretchesOf({ text, origins }: Passage, plain: string): Stretch[] {
  const lookAt = (at: number): string => (origins[at] && !origins[at].atom ? lookOf(origins[at].run.style) : plain);
  return origins.map(({ atom }, at) => ({
    text: text[at],
    atom,
    look: text[at] !== " " ? lookAt(at) : lookAt(at - 1) === lookAt(at + 1) ? lookAt(at - 1) : plain,
  }));
}

/** Numbers a sentence's styles and atoms, and goes between text with those tags and styled phrases. */
export class Tagging {
  readonly passage: Passage;
  readonly source: Markup;
  readonly labels: Record<number, string> = {};
  readonly #plain: string;
  readonly #styles: Map<string, Style>;
  /** A look, or the first run of an atom. */
  readonly #ids = new Map<string | Run, number>();
  readonly #looks = new Map<number, string>();
  readonly #atoms = new Map<number, Atom>();

  constructor(passage: Passage) {
    this.passage = passage;
    ({ plain: this.#plain, styles: this.#styles } = paletteOf(passage));
    const stretches = stretchesOf(passage, this.#plain);
    for (const { look, atom } of stretches) {
      const thing = atom?.runs[0] ?? look;
      const id = this.#ids.size + 1;
      if (thing === this.#plain || this.#ids.has(thing)) continue;
      this.#ids.set(thing, id);
      if (atom) this.#atoms.set(id, atom);
      else this.#looks.set(id, look);
      this.labels[id] = atom
        ? textOf(atom.runs)
        : describe(this.#styles.get(look) as Style, this.#styles.get(this.#plain));
    }
    this.source = this.write(stretches);
  }

  /** Looks and atoms that this sentence does not have are left out. */
  write(stretches: Stretch[]): Markup {
    const groups = splitWhere(stretches, (item, [first]) => !!item.atom || !!first.atom || item.look !== first.look);
    const inlines = groups.flatMap((group): Inline[] => {
      const [{ atom, look }] = group;
      const id = this.#ids.get(atom?.runs[0] ?? look);
      const text = group.map((item) => item.text).join("");
      if (atom) return id ? [{ kind: "atom", id }] : [];
      return id ? [{ kind: "open", id }, text, { kind: "close", id }] : [text];
    });
    return toMarkup(inlines);
  }

  ofPhrases(phrases: Phrase[]): Markup {
    return this.write(phrases.map(({ text, style, atom }) => ({ text, atom, look: lookOf(style) })));
  }

  /** Forgives what a typist does: an unknown tag is ignored, and one left open runs to the end. */
  read(markup: Markup): Lettering[] {
    const tokens: Lettering[] = [];
    const open: number[] = [];
    let start = 0;
    const add = (text: string, atom?: Atom): void => {
      if (text === " " && (tokens.at(-1)?.text ?? " ") === " ") return;
      tokens.push({ text, start, atom, look: this.#looks.get(open.at(-1) ?? 0) ?? this.#plain });
      start += text.length;
    };
    for (const inline of parseMarkup(markup)) {
      if (typeof inline === "string") for (const word of inline.replace(BLANK, " ").match(TOKEN) ?? []) add(word);
      else if (inline.kind === "atom" && this.#atoms.has(inline.id)) add(ATOM, this.#atoms.get(inline.id));
      else if (inline.kind === "open" && this.#looks.has(inline.id)) open.push(inline.id);
      else if (inline.kind === "close" && open.includes(inline.id)) open.splice(open.lastIndexOf(inline.id), 1);
    }
    return tokens.at(-1)?.text === " " ? tokens.slice(0, -1) : tokens;
  }

  phrases(markup: Markup): Phrase[] {
    return gatherPhrases(this.passage, this.read(markup), this.#styles);
  }

  /** The passage as it would be had it been read as `transcript`. */
  retyped(transcript: Markup): Passage {
    const tokens = this.read(transcript);
    const { origins } = this.passage;
    const text = tokens.map((token) => token.text).join("");
    const retyped = tokens.flatMap(({ text: word, start, look, atom }) => {
      const near = origins[Math.floor((start / text.length) * origins.length)];
      const run = { ...near.run, style: this.#styles.get(look) ?? near.run.style, seen: undefined };
      return Array.from({ length: word.length }, () => ({ ...near, run, atom }));
    });
    return { text, origins: retyped };
  }

  /** A tagged translation, each word linked to source text of its own look. */
  linked(markup: Markup): Translation {
    const tokens = this.read(markup);
    const stretches = stretchesOf(this.passage, this.#plain);
    const links = tokens.map(({ text, start, look }) => {
      const at = stretches.findIndex((other) => other.look === look && /[\p{L}\p{N}]/u.test(other.text));
      return { start, end: start + text.length, sources: [{ at, weight: 1 }] };
    });
    return { text: tokens.map(({ text }) => text).join(""), links, flags: [] };
  }
}
