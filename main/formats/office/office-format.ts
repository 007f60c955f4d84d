import { endingOf } from "../../support/files.ts";
import { blockFile } from "../block-content.ts";
import type { Format } from "../format.ts";
import { COMPOUND_FILE, OFFICE_ENDINGS } from "./kinds.ts";

export const officeFormat: Format = {
  endings: Object.values(OFFICE_ENDINGS).flat(),
  recognises: (bytes) => bytes.toString("hex", 0, 4) === "504b0304" || bytes.toString("hex", 0, 8) === COMPOUND_FILE,
  async open(bytes, { name }) {
    const document = (await import("./open.ts")).openOffice(bytes);
    const endings = OFFICE_ENDINGS[document.kind];
    // Office refuses a file whose ending does not say rightly whether it is a template, or may hold macros.
    return blockFile(document, [endings.find((ending) => ending === endingOf(name)) ?? endings[0]]);
  },
};
