import { createCipheriv, createDecipheriv, hkdfSync, randomBytes } from "node:crypto";

/** What a document's text passes through on its way to and from the disk. */
export interface Seal {
  close(clear: Uint8Array): Uint8Array;
  open(stored: Uint8Array): Uint8Array;
}

const NONCE = 12;
const TAG = 16;

/** AES-256-GCM under a key of its own for each `salt`. Without a secret, text passes as it is. */
export function sealFor(secret: Uint8Array | undefined, salt: string): Seal {
  if (!secret) return { close: (clear) => clear, open: (stored) => stored };
  const key = Buffer.from(hkdfSync("sha256", secret, salt, "interline store", 32));
  return {
    close(clear) {
      const nonce = randomBytes(NONCE);
      const cipher = createCipheriv("aes-256-gcm", key, nonce);
      return Buffer.concat([nonce, cipher.update(clear), cipher.final(), cipher.getAuthTag()]);
    },
    open(stored) {
      const decipher = createDecipheriv("aes-256-gcm", key, stored.subarray(0, NONCE));
      decipher.setAuthTag(stored.subarray(-TAG));
      return Buffer.concat([decipher.update(stored.subarray(NONCE, -TAG)), decipher.final()]);
    },
  };
}
