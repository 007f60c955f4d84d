import type { ReactNode } from "react";

export const TYPING_MS = 120;

export function Search({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange(value: string): void;
}): ReactNode {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      data-first
      spellCheck={false}
      value={value}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}
