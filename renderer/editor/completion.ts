import type { Node } from "prosemirror-model";
import { type EditorState, Plugin, PluginKey, type Transaction } from "prosemirror-state";
import { Decoration, DecorationSet, type EditorView } from "prosemirror-view";
import { t } from "../messages.ts";
import { flatText } from "./schema.ts";

/** The rest of the sentence, or that it is wanted. There is neither unless the user has just typed at the end. */
type Completion = Node | "wanted" | null;

const key = new PluginKey<Completion>("completion");

const restIn = (state: EditorState): Node | undefined => {
  const found = key.getState(state);
  return found && found !== "wanted" && found.content.size > 0 ? found : undefined;
};

export const withoutCompletion = (transaction: Transaction): Transaction => transaction.setMeta(key, null);

/** Typing what the grey text says only shortens it, so the engine is asked just where the user departs from it. */
function after(transaction: Transaction, before: Completion): Completion {
  const { doc, selection, docChanged } = transaction;
  const given: Completion | undefined = transaction.getMeta(key);
  if (given !== undefined) return given;
  if (selection.from < doc.content.size) return null;
  if (!docChanged) return before;
  const added = doc.content.size - transaction.before.content.size;
  if (!before || before === "wanted" || added <= 0) return "wanted";
  const isFollowed = (flatText(transaction.before) + flatText(before)).startsWith(flatText(doc));
  return isFollowed ? before.cut(added) : "wanted";
}

function greyText(rest: Node): HTMLElement {
  const element = Object.assign(document.createElement("span"), {
    className: "completion",
    title: t("editor.completion"),
  });
  element.dataset.text = rest.textContent;
  return element;
}

/** Shows in grey how the translation could go on. `complete` is never asked twice at once. */
export function completion(complete: (typed: Node) => Promise<Node>): Plugin<Completion> {
  let isAsking = false;
  async function ask(view: EditorView): Promise<void> {
    if (isAsking || view.isDestroyed || key.getState(view.state) !== "wanted") return;
    const { doc } = view.state;
    isAsking = true;
    // The translator has not asked for it, so a failure is no news.
    const rest = await complete(doc).catch(() => null);
    isAsking = false;
    if (view.isDestroyed || key.getState(view.state) !== "wanted") return;
    const typed = flatText(view.state.doc);
    const stillFits =
      typed.startsWith(flatText(doc)) && (flatText(doc) + (rest ? flatText(rest) : "")).startsWith(typed);
    if (!stillFits) return ask(view);
    // Drawing into the text would end an input method's composition.
    const shown = rest && !view.composing ? rest.cut(typed.length - doc.content.size) : null;
    view.dispatch(view.state.tr.setMeta(key, shown));
  }
  return new Plugin<Completion>({
    key,
    state: { init: () => null, apply: after },
    view: () => ({ update: ask }),
    props: {
      decorations(state) {
        const rest = restIn(state);
        const end = state.doc.content.size;
        return (
          rest &&
          DecorationSet.create(state.doc, [
            Decoration.widget(end, () => greyText(rest), { side: 1, marks: [], key: rest.textContent }),
          ])
        );
      },
    },
  });
}

/** Tab takes a word, Enter all, and Escape none. Returns whether the key was one of those. */
export function handleCompletionKey(view: EditorView, event: KeyboardEvent): boolean {
  const rest = restIn(view.state);
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.shiftKey || event.isComposing);
  if (!rest || !isPlain || !["Tab", "Enter", "Escape"].includes(event.key)) return false;
  const { tr, doc } = view.state;
  const words = [...new Intl.Segmenter(undefined, { granularity: "word" }).segment(flatText(rest))];
  const first = words.find(({ segment }) => segment.trim()) ?? words[0];
  const length = event.key === "Tab" ? first.index + first.segment.length : rest.content.size;
  view.dispatch(
    event.key === "Escape" ? withoutCompletion(tr) : tr.insert(doc.content.size, rest.content.cut(0, length)),
  );
  event.preventDefault();
  event.stopPropagation();
  return true;
}
