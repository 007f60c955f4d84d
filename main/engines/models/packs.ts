import { FONT_PACKS } from "../../formats/pdf/fonts/packs.ts";
import { MECAB } from "../../language/mecab-pack.ts";
import type { Pack } from "../../support/packs/pack.ts";

/** What `models add` offers besides models. */
export const PACKS: Pack[] = [...FONT_PACKS, MECAB];

export const packNamed = (wanted: string): Pack | undefined => PACKS.find(({ name }) => name === wanted.toLowerCase());
