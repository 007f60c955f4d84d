import type { SYSTEM_ERRORS } from "./system.ts";

type SystemCode = keyof typeof SYSTEM_ERRORS;

/** The codes of Node's errors, and SQLite's primary result codes as numbers. */
const FOREIGN_CODES: Partial<Record<SystemCode, (string | number)[]>> = {
  noSuchFile: ["ENOENT"],
  notAllowed: ["EACCES", "EPERM", 3],
  diskFull: ["ENOSPC", "EDQUOT", 13],
  fileTooLarge: ["EFBIG"],
  readOnly: ["EROFS", 8],
  diskFault: ["EIO", 10],
  inUse: ["EBUSY", 5, 6],
  nameTooLong: ["ENAMETOOLONG"],
  fileInPath: ["ENOTDIR"],
  isFolder: ["EISDIR"],
  damaged: [11, 26],
  hostNotFound: ["ENOTFOUND", "EAI_AGAIN", "ENETUNREACH", "EHOSTUNREACH"],
  connectionRefused: ["ECONNREFUSED"],
  connectionClosed: ["ECONNRESET", "UND_ERR_SOCKET"],
  serverSilent: ["ETIMEDOUT", "UND_ERR_CONNECT_TIMEOUT", "UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT"],
  untrustedCertificate: [
    "CERT_HAS_EXPIRED",
    "DEPTH_ZERO_SELF_SIGNED_CERT",
    "SELF_SIGNED_CERT_IN_CHAIN",
    "UNABLE_TO_GET_ISSUER_CERT_LOCALLY",
    "UNABLE_TO_VERIFY_LEAF_SIGNATURE",
  ],
};

/** Our code for an error of the system, the network or SQLite. */
export function systemCodeOf(error: unknown): SystemCode | undefined {
  if (!(error instanceof Error)) return undefined;
  const { code, errcode } = error as { code?: string; errcode?: number };
  const foreign = errcode === undefined ? code : errcode & 255;
  const found = Object.entries(FOREIGN_CODES).find(([, codes]) => foreign !== undefined && codes.includes(foreign));
  // `fetch` wraps what went wrong.
  return found ? (found[0] as SystemCode) : systemCodeOf(error.cause);
}
