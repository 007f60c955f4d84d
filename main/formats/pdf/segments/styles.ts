import { commonest, remember } from "../../../support/lists.ts";
import type { Origin, Passage } from "../arrange/passage.ts";
import type { Style } from "../page.ts";

const styleKeys = new WeakMap<Style, string>();

const described = ({ family, bold, italic, ink, rule, anchors, struck, light }: Style): string =>
  JSON.stringify([
    family,
    bold,
    italic,
    ink.fill,
    rule && [rule.ink.fill, rule.thickness > 0.5],
    anchors,
    struck,
    light,
  ]);

/** Styles that a reader would not tell apart have one key. Size is left out. */
const keyOfStyle = (style: Style): string => remember(styleKeys, style, described);

/** Sizes that differ by a smaller factor count as one. */
const SIZE_STEP = 1.25;

/** Capitals may be small ones, which share their word with large ones, and sizes taken from pixels are rough. */
function keyOfWord({ run: { style, text, seen }, block }: Origin): string {
  const ratio = style.size / block.lines[0].size;
  const steps = ratio === 1 || seen || /^\p{Lu}+$/u.test(text) ? 0 : Math.round(Math.log(ratio) / Math.log(SIZE_STEP));
  return steps === 0 ? keyOfStyle(style) : `${keyOfStyle(style)} ${steps}`;
}

/** A fixed item is known by where it stands. */
export function keyOf(origin: Origin): string {
  const { run, atom, block } = origin;
  return atom ? `${block.id} ${run.left} ${run.baseline} ${run.text}` : keyOfWord(origin);
}

/** The key of the style that most of a sentence has. */
export function plainKeyOf({ text, origins }: Passage): string {
  const first = keyOfWord(origins[0]);
  if (origins.every((origin) => keyOfWord(origin) === first)) return first;
  const worded = origins.filter(({ atom }, at) => !atom && /[\p{L}\p{N}]/u.test(text[at]));
  return commonest(worded.length > 0 ? worded : origins, keyOfWord, ({ run: { style } }) =>
    style.anchors || style.bold || style.rule ? 0.1 : 1,
  );
}

/** The style that stands for each key in a sentence. */
export function stylesOf({ origins }: Passage): Map<string, Style> {
  const byKey = Map.groupBy(
    origins.filter(({ atom }) => !atom),
    keyOf,
  );
  return new Map([...byKey].map(([key, own]) => [key, commonest(own, ({ run }) => run.style)]));
}

/** A style's name, by what sets it apart from the sentence's plain one. */
export function nameOfStyle(style: Style, plain: Style | undefined): string {
  const traits = [
    style.struck ? "struck" : style.anchors && "link",
    style.bold && !plain?.bold && "bold",
    style.italic && !plain?.italic && "italic",
    style.rule && !style.struck && (style.rule.thickness > 0.5 ? "highlighted" : "underlined"),
    plain && style.size < 0.9 * plain.size && "small",
    plain && plain.size < 0.9 * style.size && "large",
    style.family !== plain?.family && style.family,
    JSON.stringify(style.ink.fill) !== JSON.stringify(plain?.ink.fill) && "coloured",
  ];
  return traits.filter(Boolean).join(" ") || "regular";
}
