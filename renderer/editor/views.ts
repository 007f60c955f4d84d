import type { EditorState, Transaction } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";

export type EditorName = "target" | "transcript";

/** The editors of the current segment, for commands to act on. */
export const editors: Partial<Record<EditorName, EditorView>> = {};

/** Changes the translation at its cursor. Returns whether there was anything to do. */
export function editTarget(change: (state: EditorState) => Transaction | undefined): boolean {
  const view = editors.target;
  view?.focus();
  const transaction = view && change(view.state);
  if (transaction) view.dispatch(transaction);
  return !!transaction;
}

export function selectionIn(name: EditorName): string {
  const state = editors[name]?.state;
  return state?.doc.textBetween(state.selection.from, state.selection.to) ?? "";
}

let isFocusAsked = false;

/**
 * The user has asked to edit a segment, whose editor may only appear once its page is translated. It then takes the
 * focus only if nothing else has been given it meanwhile, since keys that were meant for a menu would be stored.
 */
export function askForFocus(): void {
  isFocusAsked = true;
  if (!editors.target?.hasFocus()) (document.activeElement as HTMLElement | null)?.blur();
}

export function cancelFocus(): void {
  isFocusAsked = false;
}

export function takeFocusIfAsked(): void {
  if (isFocusAsked && document.activeElement === document.body) editors.target?.focus();
  cancelFocus();
}
