import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { editors } from "../editor/views.ts";
import { Notices } from "../frame/notices.tsx";
import { t } from "../messages.ts";
import { get, set } from "../state/store.ts";

export function closeDialog(): void {
  document.querySelector("dialog")?.close();
  set({ dialog: undefined });
  // The browser gives the focus back, but not the editor's cursor.
  if (document.activeElement?.matches("body, .target .editor")) editors.target?.focus();
}

interface Props {
  title: string;
  size?: "wide" | "full";
  /** Makes it a form, which Enter submits. */
  onSubmit?(values: Record<string, string>): void;
  children: ReactNode;
}

/** The element marked `data-first` gets the focus. */
export function Dialog({ title, size, onSubmit, children }: Props): ReactNode {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    element.current?.showModal();
    element.current?.querySelector<HTMLElement>("[data-first]")?.focus();
  }, []);
  return (
    <dialog ref={element} className={size} aria-label={title} onCancel={() => get().dialog && closeDialog()}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          const values = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
          if (onSubmit) closeDialog();
          onSubmit?.(values);
        }}
      >
        <header className="bar">
          <h2>{title}</h2>
          <span className="spacer" />
          <button type="button" className="tool" aria-label={t("button.close")} onClick={closeDialog}>
            <X />
          </button>
        </header>
        {children}
      </form>
      {/* Outside a modal dialog they could be seen but not dismissed. */}
      <Notices />
    </dialog>
  );
}

export function Buttons({ yes, grave, first }: { yes: string; grave?: boolean; first?: boolean }): ReactNode {
  return (
    <footer className="bar">
      <span className="spacer" />
      <button type="button" data-first={(first && grave) || undefined} onClick={closeDialog}>
        {t("button.cancel")}
      </button>
      <button type="submit" data-first={(first && !grave) || undefined} className={grave ? "primary grave" : "primary"}>
        {yes}
      </button>
    </footer>
  );
}
