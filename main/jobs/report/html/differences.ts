import { diffArrays } from "diff";
import { splitWhere } from "../../../support/lists.ts";
import { WORD } from "../anchors.ts";
import { html, type Markup } from "./markup.ts";

interface Token {
  /** With the space after it. */
  text: string;
  key: string;
  /** The same word on the other side. */
  twin?: Token;
}

const TOKEN = new RegExp(`(${WORD.source}|\\S)\\s*`, WORD.flags);
/** The search takes the square of this. */
const MOST_EDITS = 1500;

const tokensOf = (text: string): Token[] =>
  [...text.matchAll(TOKEN)].map(([whole, word]) => ({ text: whole, key: word.toLowerCase() }));

/** Returns whether the twins are in the same order on both sides. */
function findTwins(output: Token[], reference: Token[]): boolean {
  const [own, wanted] = [output, reference].map((tokens) => tokens.map(({ key }) => key));
  const changes = diffArrays(own, wanted, { maxEditLength: MOST_EDITS });
  const join = (a: Token, b?: Token): void => {
    if (b) {
      a.twin = b;
      b.twin = a;
    }
  };
  if (!changes) {
    const waiting = Map.groupBy(reference.toReversed(), ({ key }) => key);
    for (const token of output) join(token, waiting.get(token.key)?.pop());
    return false;
  }
  let left = 0;
  let right = 0;
  for (const { added, removed, count } of changes) {
    for (let step = 0; !added && !removed && step < count; step++) join(output[left + step], reference[right + step]);
    left = left + (added ? 0 : count);
    right = right + (removed ? 0 : count);
  }
  return true;
}

function marked(tokens: Token[], mark: (text: string) => Markup): Markup {
  const stretches = splitWhere(tokens, (token, [first]) => !token.twin !== !first.twin);
  return html`${stretches.map((stretch, index) => {
    const whole = stretch.map(({ text }) => text).join("");
    const words = whole.trimEnd();
    return [stretch[0].twin ? words : mark(words), index < stretches.length - 1 && whole.slice(words.length)];
  })}`;
}

/** Both texts side by side, with the words that only one has marked. A row ends where both end a paragraph. */
export function differences(output: string, reference: string): Markup {
  const [own, wanted] = [output, reference].map(tokensOf);
  const inOrder = findTwins(own, wanted);
  const ends = own.filter(({ text, twin }) => inOrder && text.includes("\n") && twin?.text.includes("\n"));
  const isEnd = new Set(ends.flatMap((token) => [token, token.twin]));
  const [left, right] = [own, wanted].map((tokens) => splitWhere(tokens, (_, __, at) => isEnd.has(tokens[at - 1])));
  const rows = (left.length > right.length ? left : right).map(
    (_, row) =>
      html`<tr><td>${marked(left[row] ?? [], (text) => html`<del>${text}</del>`)}</td><td>${marked(right[row] ?? [], (text) => html`<ins>${text}</ins>`)}</td></tr>`,
  );
  return html`<div class="table"><table><thead><tr><th scope="col">Output</th><th scope="col">Reference</th></tr></thead><tbody>${rows}</tbody></table></div>`;
}
