import { AllSelection } from "prosemirror-state";
import type { EditorView } from "prosemirror-view";
import { whenSteady } from "../state/hold.ts";
import { commandFor } from "../state/keys.ts";
import { step } from "../state/navigation.ts";
import { get } from "../state/store.ts";
import { type EditorName, editors, editTarget } from "./views.ts";

/** Returns whether ProseMirror is to leave the key alone. It would swallow some of the window's shortcuts. */
export function handleKey(name: EditorName, view: EditorView, event: KeyboardEvent): boolean {
  if (event.isComposing) return false;
  // A browser reports a moved cursor late, and a quick key would act where it was before.
  document.dispatchEvent(new Event("selectionchange"));
  if (commandFor(event)) return true;
  const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
  const { selection, doc, tr } = view.state;
  const isPlain = !(ctrlKey || metaKey || altKey || shiftKey);
  const leavesUp = key === "ArrowUp" && selection.to === 0;
  const leavesDown = key === "ArrowDown" && selection.from === doc.content.size;
  if ((ctrlKey || metaKey) && !altKey && key === "a") view.dispatch(tr.setSelection(new AllSelection(doc)));
  else if (isPlain && name === "target" && (leavesUp || leavesDown)) whenSteady(() => step(leavesUp ? -1 : 1));
  else if (key === "Enter" || key === "Escape") editors.target?.focus();
  else return false;
  event.preventDefault();
  return true;
}

/** While the translation is about to be replaced, as after a merge, typing waits and goes into the new one. */
export function deferInput(event: InputEvent): boolean {
  if (!get().isReshaping) return false;
  const { inputType, data } = event;
  event.preventDefault();
  whenSteady(() =>
    editTarget(({ tr, selection: { from, to, empty } }) => {
      if (inputType === "insertText") return tr.insertText(data ?? "", from, to);
      if (inputType === "deleteContentBackward") return tr.delete(Math.max(0, from - Number(empty)), to);
    }),
  );
  return true;
}
