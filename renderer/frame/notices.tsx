import { LoaderCircle, X } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";
import { t } from "../messages.ts";
import { dismiss, useStore } from "../state/store.ts";

/** What is going on, and what has just happened. It is a popover so that a dialog around it does not clip it. */
export function Notices(): ReactNode {
  const toasts = useStore((state) => state.toasts);
  const busy = useStore((state) => state.busy);
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => element.current?.showPopover(), []);
  return (
    <div className="toasts" popover="manual" ref={element} role="status">
      {busy && (
        <p className="toast">
          <LoaderCircle className="spinning" />
          {busy}
        </p>
      )}
      {toasts.map(({ id, text, grave, offer }) => (
        <p key={id} className={grave ? "toast grave" : "toast"} role={grave ? "alert" : undefined}>
          <span>{text}</span>
          {offer && (
            <button
              type="button"
              onClick={() => {
                dismiss(id);
                offer.act();
              }}
            >
              {offer.label}
            </button>
          )}
          <button type="button" className="tool" aria-label={t("button.dismiss")} onClick={() => dismiss(id)}>
            <X />
          </button>
        </p>
      ))}
    </div>
  );
}
