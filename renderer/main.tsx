import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { BatchView } from "./batch/batch-view.tsx";
import { Dialogs } from "./dialogs/dialogs.tsx";
import { cancelFocus } from "./editor/views.ts";
import { ConnectionBanner } from "./frame/connection.tsx";
import { Home } from "./frame/home.tsx";
import { Notices } from "./frame/notices.tsx";
import { Review } from "./frame/review.tsx";
import { bridge, call, listen, shareAddress } from "./link.ts";
import { language } from "./messages.ts";
import { warmUp } from "./pages/paint.ts";
import { enabledCommands, onKey, runCommand } from "./state/commands.ts";
import { flush, isStoring } from "./state/editing.ts";
import { hear, start } from "./state/session.ts";
import { complain, get, set, useStore } from "./state/store.ts";
import { take } from "./state/transfer.ts";
import "./styles/index.css";

function App(): ReactNode {
  const open = useStore((state) => state.document);
  const screen = useStore((state) => state.screen);
  const hasDialog = useStore((state) => !!state.dialog);
  return (
    <>
      <ConnectionBanner />
      {open ? <Review key={open.id} document={open} /> : screen === "batch" ? <BatchView /> : <Home />}
      <Dialogs />
      {!hasDialog && <Notices />}
    </>
  );
}

useStore.subscribe(({ preferences, document: open }, before) => {
  if (preferences !== before.preferences) document.documentElement.dataset.theme = preferences.theme ?? "system";
  if (open === before.document) return;
  document.title = open ? `${open.name} – Interline` : "Interline";
  sessionStorage.setItem("document", open?.id ?? "");
});

let inMenus = "";
useStore.subscribe((state) => {
  const commands = state.desktop ? enabledCommands(state) : [];
  if (commands.join() === inMenus) return;
  inMenus = commands.join();
  call("enable", { commands }).catch(complain);
});

document.documentElement.lang = language;
addEventListener("keydown", onKey);
addEventListener("pointerdown", cancelFocus, { capture: true });
addEventListener("pagehide", flush);
// The desktop app waits and closes again; a browser could only ask.
addEventListener("beforeunload", (event) => (get().unsaved || (bridge && isStoring())) && event.preventDefault());
addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
  event.preventDefault();
  take(event.dataTransfer.files[0]).catch(complain);
});

createRoot(document.getElementById("app") as HTMLElement).render(<App />);

const listening = Promise.withResolvers<void>();
void listen(
  (event) => {
    if (event.type !== "command") hear(event);
    else if (!get().dialog || /^(?:un|re)do$/.test(event.name)) runCommand(event.name);
    listening.resolve();
  },
  () => set({ connected: false }),
);
if (!bridge) listening.promise.then(shareAddress);
listening.promise.then(start).catch(complain);
void warmUp();
