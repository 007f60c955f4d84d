import { type EditorState, TextSelection, type Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { hasDeferred, whenSteady } from "../state/hold.ts";
import { commandFor } from "../state/keys.ts";
import { step } from "../state/navigation.ts";
import { get } from "../state/store.ts";
import { selectAll } from "./schema.ts";
import { type EditorName, editors } from "./views.ts";

type EditorChange = (state: EditorState) => Transaction;

/** A new transcript holds up the translation, but not the typing of that transcript. */
const mustWait = (name: EditorName): boolean => get().isReshaping && (name === "target" || hasDeferred());

function editFocused(change: EditorChange): void {
  const view = Object.values(editors).find((editor) => editor.hasFocus());
  view?.dispatch(change(view.state));
}

/** While the translation is about to be replaced, as after a merge, a change waits and goes into the new one. */
export function inTurn(name: EditorName, change: EditorChange): void {
  if (mustWait(name)) whenSteady(() => editFocused(change));
  else editFocused(change);
}

/** Just after an editor has got the focus, ProseMirror would take this move for a browser's quirk and undo it. */
function goToStart(view: EditorView, of: "lineboundary" | "documentboundary"): void {
  const selection = getSelection();
  selection?.modify("move", "backward", of);
  if (!selection?.focusNode) return;
  const at = view.posAtDOM(selection.focusNode, selection.focusOffset);
  view.dispatch(view.state.tr.setSelection(TextSelection.create(view.state.doc, at)));
}

/** Returns whether ProseMirror is to leave the key alone. It would swallow some of the window's shortcuts. */
export function handleKey(name: EditorName, view: EditorView, event: KeyboardEvent): boolean {
  if (event.isComposing) return false;
  // A browser reports a moved cursor late, and a quick key would act where it was before.
  document.dispatchEvent(new Event("selectionchange"));
  if (commandFor(event) || event.key === "Escape") return true;
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const { selection, doc } = view.state;
  const isPlain = !(ctrlKey || metaKey || altKey || shiftKey);
  const leavesUp = key === "ArrowUp" && selection.to === 0;
  const leavesDown = key === "ArrowDown" && selection.from === doc.content.size;
  if ((ctrlKey || metaKey) && !altKey && key === "a") inTurn(name, ({ tr }) => selectAll(tr));
  else if (isPlain && name === "target" && (leavesUp || leavesDown)) whenSteady(() => step(leavesUp ? -1 : 1));
  else if (key === "Home" && !shiftKey) goToStart(view, isPlain ? "lineboundary" : "documentboundary");
  else if (key === "Enter") editors.target?.focus();
  else return false;
  event.preventDefault();
  return true;
}

export function deferInput(name: EditorName, event: InputEvent): boolean {
  if (!mustWait(name)) return false;
  const { inputType, data } = event;
  event.preventDefault();
  whenSteady(() => {
    // A command that waited too may have moved the focus to a plain field.
    if (document.activeElement?.matches("input, textarea"))
      return document.execCommand(inputType === "insertText" ? inputType : "delete", false, data ?? "");
    editFocused(({ tr, selection: { from, to, empty } }) => {
      if (inputType === "insertText") return tr.insertText(data ?? "", from, to);
      return inputType === "deleteContentBackward" ? tr.delete(Math.max(0, from - Number(empty)), to) : tr;
    });
  });
  return true;
}
