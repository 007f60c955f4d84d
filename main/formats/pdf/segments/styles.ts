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

/** Styles that a reader would not tell apart have one key. Size is left out, so that small capitals do not split words. */
export const keyOfStyle = (style: Style): string => remember(styleKeys, style, described);

/** A fixed item is known by where it stands. */
export function keyOf({ run, atom, block }: Origin): string {
  return atom ? `${block.id} ${run.left} ${run.baseline} ${run.text}` : keyOfStyle(run.style);
}

/** The key of the style that most of a sentence has. */
export function plainKeyOf({ text, origins }: Passage): string {
  const first = keyOfStyle(origins[0].run.style);
  if (origins.every(({ run }) => keyOfStyle(run.style) === first)) return first;
  const worded = origins.filter(({ atom }, at) => !atom && /[\p{L}\p{N}]/u.test(text[at]));
  return commonest(
    worded.length > 0 ? worded : origins,
    ({ run }) => keyOfStyle(run.style),
    ({ run: { style } }) => (style.anchors || style.bold || style.rule ? 0.1 : 1),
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
    style.family !== plain?.family && style.family,
    JSON.stringify(style.ink.fill) !== JSON.stringify(plain?.ink.fill) && "coloured",
  ];
  return traits.filter(Boolean).join(" ") || "regular";
}
