import { decode, decodeMultiStream, encode } from "@msgpack/msgpack";
import { type Caller, type Outcome, resultOf } from "../shared/calls.ts";
import { Failure } from "../shared/errors.ts";
import type { Bridge, WindowApi, WindowEvent } from "../shared/window-api.ts";

const RECONNECT_MS = 1000;
/** Browsers finish a request this small even when its page is closed. */
const KEEPALIVE_BYTES = 8000;

export const bridge = (window as { interline?: Bridge }).interline;

/** Where requests go. It ends with the server's token, which a restart changes. */
let base = new URL(".", location.href).href;

/** A tab that is opened after a restart tells the older ones the new address, so that they can store what they hold. */
export function shareAddress(): void {
  const tabs = new BroadcastChannel("address");
  tabs.postMessage(base);
  tabs.onmessage = ({ data }) => {
    base = data;
    history.replaceState(null, "", base);
  };
}

export const call: Caller<WindowApi> = (method, parameters) => {
  const body = encode(parameters, { ignoreUndefined: true });
  const keepalive = !bridge && /^(?:edit|confirm|comment|transcribe)$/.test(method) && body.length < KEEPALIVE_BYTES;
  return fetch(`${base}api/${method}`, { method: "POST", body, keepalive }).then(async (response) => {
    if (!response.ok) throw new Failure(response.status === 413 ? "fileTooLargeToSend" : "windowRefused");
    return resultOf(decode(await response.arrayBuffer()) as Outcome);
  }) as never;
};

/** Never ends: `lost` is told whenever the line breaks, and a "connected" event follows when it is back. */
export async function listen(hear: (event: WindowEvent) => void, lost: () => void): Promise<never> {
  for (;;) {
    try {
      const { ok, body } = await fetch(`${base}events`);
      if (ok && body) for await (const event of decodeMultiStream(body)) hear(event as WindowEvent);
    } catch {
      // A broken line and one that ends are the same thing here.
    }
    lost();
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}
