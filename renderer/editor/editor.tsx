import { type Node, Slice } from "prosemirror-model";
import { EditorState, TextSelection, type Transaction } from "prosemirror-state";
import { Decoration, DecorationSet, EditorView } from "prosemirror-view";
import { type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { type Entry, LONGEST_TEXT } from "../../shared/review.ts";
import { call } from "../link.ts";
import { t } from "../messages.ts";
import { useTyped, write } from "../state/editing.ts";
import { get, here } from "../state/store.ts";
import { copy, pasted } from "./clipboard.ts";
import { completion, handleCompletionKey, withoutCompletion } from "./completion.ts";
import type { Stretch } from "./highlights.ts";
import { deferInput, handleKey, inTurn } from "./input.ts";
import { docOf, flatText, markupOf, selectAll, withOwnTags } from "./schema.ts";
import { type EditorName, editors } from "./views.ts";

interface Props {
  name: EditorName;
  entry: Entry;
  lang?: string;
  highlights?(text: string): Stretch[];
  /** Returns whether it has offered something for that place in the text. */
  onMenu?(text: string, at: number): boolean;
}

/** Takes in text that came from elsewhere, such as undo. The cursor stays where it is, as far as it can. */
function show(view: EditorView, doc: Node): void {
  const { doc: shown, selection, tr } = view.state;
  const start = shown.content.findDiffStart(doc.content);
  const ends = shown.content.findDiffEnd(doc.content);
  if (start === null || !ends) return;
  const overlap = Math.max(0, start - Math.min(ends.a, ends.b));
  tr.replaceWith(start, ends.a + overlap, doc.content.cut(start, ends.b + overlap));
  if (!selection.empty && selection.to - selection.from === shown.content.size) selectAll(tr);
  view.updateState(view.state.apply(withoutCompletion(tr)));
}

/** Edits a segment's translation or transcript, and stores every keystroke. */
export function Editor({ name, entry, lang = "", highlights, onMenu }: Props): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  const markup = useTyped(name, entry.id, name === "target" ? entry.target : entry.source);
  const currentDoc = useEffectEvent(() => docOf(markup, entry.labels));

  const dispatch = useEffectEvent((view: EditorView, transaction: Transaction) => {
    const typed = markupOf(transaction.doc);
    const isRefused = typed.length > LONGEST_TEXT || (name === "target" && get().isReshaping);
    if (transaction.docChanged && isRefused) return;
    view.updateState(view.state.apply(transaction));
    // Storing an empty transcript brings back what was read, which would get in the way of typing another.
    if (transaction.docChanged && (name === "target" || typed.trim())) write(name, entry, typed);
  });
  const leave = useEffectEvent((view: EditorView) => {
    if (name === "transcript" && !markupOf(view.state.doc).trim()) write(name, entry, "");
  });
  const paste = useEffectEvent((event: ClipboardEvent) => {
    const content = withOwnTags(pasted(event, entry.labels), entry.labels);
    inTurn(name, ({ tr }) => tr.replaceSelection(new Slice(content, 0, 0)));
    return true;
  });
  const complete = useEffectEvent(async (typed: Node) => {
    const rest = await call("complete", { ...here(), segment: entry.id, typed: markupOf(typed) });
    return docOf(rest, entry.labels);
  });
  const offerMenu = useEffectEvent((view: EditorView, event: MouseEvent) => {
    const at = view.posAtCoords({ left: event.clientX, top: event.clientY })?.pos ?? view.state.selection.head;
    if (onMenu?.(flatText(view.state.doc), at)) event.preventDefault();
  });

  useLayoutEffect(() => {
    const doc = currentDoc();
    const plugins = name === "target" ? [completion(complete)] : [];
    const view: EditorView = new EditorView(place.current, {
      state: EditorState.create({ doc, selection: TextSelection.create(doc, doc.content.size), plugins }),
      dispatchTransaction: (transaction) => dispatch(view, transaction),
      handlePaste: (_, event) => paste(event),
      clipboardTextSerializer: copy,
      handleDOMEvents: {
        keydown: (_, event) => handleCompletionKey(view, event) || handleKey(name, view, event),
        beforeinput: (_, event) => deferInput(name, event),
        contextmenu: (_, event) => offerMenu(view, event),
        blur: () => leave(view),
      },
    });
    editors[name] = view;
    return () => {
      if (editors[name] === view) delete editors[name];
      view.destroy();
    };
  }, [name]);

  useLayoutEffect(() => show(editors[name] as EditorView, currentDoc()), [name, markup, JSON.stringify(entry.labels)]);

  useLayoutEffect(() => {
    editors[name]?.setProps({
      attributes: {
        class: "editor",
        role: "textbox",
        tabindex: "0",
        "aria-label": t(`editor.${name}`),
        ...(name === "target" && { "aria-describedby": "current-source checks" }),
        lang,
        dir: "auto",
        // A browser's checker may send text away, or fetch dictionaries.
        spellcheck: "false",
      },
      decorations: ({ doc }) =>
        DecorationSet.create(
          doc,
          highlights?.(flatText(doc)).map(({ start, end, kind }) => Decoration.inline(start, end, { class: kind })) ??
            [],
        ),
    });
  });

  return <div ref={place} />;
}
