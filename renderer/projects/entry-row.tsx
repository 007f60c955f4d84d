import { Check, Pencil, Trash2, X } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useState } from "react";
import { isUntranslatable, type Term } from "../../shared/resources.ts";
import { Select } from "../frame/settings-fields.tsx";
import { t } from "../messages.ts";

export const TERM_KINDS = {
  required: t("library.kind.required"),
  forbidden: t("library.kind.forbidden"),
  untranslatable: t("library.kind.untranslatable"),
};

export type TermKind = keyof typeof TERM_KINDS;

const kindOf = (term: Term): TermKind =>
  term.forbidden ? "forbidden" : term.source && isUntranslatable(term) ? "untranslatable" : "required";

export const termOf = ({ source, target, note }: Term, kind: TermKind): Term => ({
  source,
  target: kind === "untranslatable" ? source : target,
  note: note || undefined,
  forbidden: kind === "forbidden" || undefined,
});

export function Tool({
  label,
  onClick,
  disabled,
  children,
}: {
  label: string;
  onClick(): void;
  disabled?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <button type="button" className="tool" aria-label={label} title={label} disabled={disabled} onClick={onClick}>
      {children}
    </button>
  );
}

interface Props {
  entry: Term & { origin?: string };
  isTerm: boolean;
}

export function EntryRow({ entry, isTerm, onEdit, onDelete }: Props & { onEdit(): void; onDelete(): void }): ReactNode {
  const { source, target, note, origin } = entry;
  return (
    <tr onDoubleClick={onEdit}>
      <td dir="auto">{source}</td>
      <td dir="auto">{entry.forbidden ? <del>{target}</del> : target}</td>
      {isTerm && <td className={entry.forbidden ? "error" : "quiet"}>{TERM_KINDS[kindOf(entry)]}</td>}
      <td dir="auto" className="quiet">
        {isTerm ? note : origin}
      </td>
      <td className="tight">
        <Tool label={t("library.edit", { source })} onClick={onEdit}>
          <Pencil />
        </Tool>
        <Tool label={t("library.delete", { source })} onClick={onDelete}>
          <Trash2 />
        </Tool>
      </td>
    </tr>
  );
}

/** Enter saves, and Escape gives up. */
export function EntryEditor({
  entry,
  isTerm,
  onSave,
  onCancel,
}: Props & { onSave(entry: Term): void; onCancel(): void }): ReactNode {
  const [typed, setTyped] = useState<Term>(entry);
  const [kind, setKind] = useState(isTerm ? kindOf(entry) : "required");
  const result = termOf(typed, kind);
  const isComplete = !!result.source.trim() && !!result.target.trim();
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") onCancel();
    else if (isComplete) onSave(result);
  };
  const field = (name: "source" | "target" | "note"): ReactNode => (
    <td>
      <textarea
        dir="auto"
        aria-label={t(`library.${name}`)}
        // biome-ignore lint/a11y/noAutofocus: the user has just asked to edit this row.
        autoFocus={name === (entry.source ? "target" : "source")}
        disabled={name === "target" && kind === "untranslatable"}
        value={result[name] ?? ""}
        onKeyDown={onKeyDown}
        onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
      />
    </td>
  );
  return (
    <tr>
      {field("source")}
      {field("target")}
      <td>
        {isTerm && (
          <Select<TermKind> quiet label={t("library.kind")} value={kind} options={TERM_KINDS} onChange={setKind} />
        )}
      </td>
      {isTerm && field("note")}
      <td className="tight">
        <Tool label={t("button.save")} disabled={!isComplete} onClick={() => onSave(result)}>
          <Check />
        </Tool>
        <Tool label={t("button.cancel")} onClick={onCancel}>
          <X />
        </Tool>
      </td>
    </tr>
  );
}
