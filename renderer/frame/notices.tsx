import { LoaderCircle, X } from "lucide-react";
import type { ReactNode } from "react";
import { dismiss, useStore } from "../state/store.ts";

/** What is going on, and what has just happened. It is a popover so that it shows above dialogs too. */
export function Notices(): ReactNode {
  const toasts = useStore((state) => state.toasts);
  const busy = useStore((state) => state.busy);
  const raise = (element: HTMLElement | null): void => {
    element?.hidePopover();
    element?.showPopover();
  };
  return (
    <div className="toasts" popover="manual" ref={raise} role="status">
      {busy && (
        <p className="toast">
          <LoaderCircle className="spinning" />
          {busy}
        </p>
      )}
      {toasts.map(({ id, text, grave }) => (
        <p key={id} className={grave ? "toast grave" : "toast"} role={grave ? "alert" : undefined}>
          <span>{text}</span>
          <button type="button" className="tool" aria-label="Dismiss" onClick={() => dismiss(id)}>
            <X />
          </button>
        </p>
      ))}
    </div>
  );
}
