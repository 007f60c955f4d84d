import type { ReactNode } from "react";
import type { Unit } from "../../shared/resources.ts";
import { t } from "../messages.ts";

export type Choice<Item extends Unit> = Item & { isTicked: boolean };

/** A pair that is used only if it is ticked. Correcting it ticks it. */
export function ChoiceRow<Item extends Unit>({
  choice,
  label,
  onChange,
  children,
}: {
  choice: Choice<Item>;
  label: string;
  onChange(choice: Choice<Item>): void;
  children: ReactNode;
}): ReactNode {
  return (
    <tr className="tick-row">
      <td className="tight">
        <input
          type="checkbox"
          aria-label={label}
          checked={choice.isTicked}
          onChange={({ target }) => onChange({ ...choice, isTicked: target.checked })}
        />
      </td>
      {(["source", "target"] as const).map((side) => (
        <td key={side}>
          <textarea
            dir="auto"
            aria-label={t(`library.${side}`)}
            value={choice[side]}
            onChange={({ target }) => onChange({ ...choice, [side]: target.value, isTicked: true })}
          />
        </td>
      ))}
      {children}
    </tr>
  );
}

export const ticked = (choices: Choice<Unit>[]): Unit[] =>
  choices
    .filter(({ isTicked, source, target }) => isTicked && source.trim() && target.trim())
    .map(({ source, target }) => ({
      source: source.replace(/\s*\n\s*/g, " "),
      target: target.replace(/\s*\n\s*/g, " "),
    }));
