/** Documents, with macros and as templates. The usual ending comes first. */
export const OFFICE_ENDINGS = {
  word: ["docx", "docm", "dotx", "dotm"],
  slides: ["pptx", "pptm", "ppsx", "ppsm", "potx", "potm"],
  sheets: ["xlsx", "xlsm", "xltx", "xltm"],
};

/** How the old binary formats and encrypted files begin. */
export const COMPOUND_FILE = "d0cf11e0a1b11ae1";

export type OfficeKind = keyof typeof OFFICE_ENDINGS;
