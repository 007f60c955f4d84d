import type { PDFDict } from "@cantoo/pdf-lib";
import type { Family } from "../page.ts";
import { isMadeUp, programOf, withoutSubsetTag } from "./font-programs.ts";
import { dictAt, itemsAt, nameAt, numberAt } from "./objects.ts";

export interface FontTraits {
  name: string;
  family: Family;
  bold: boolean;
  light?: boolean;
  italic: boolean;
  /** A font for formulas, or for icons. */
  special?: "formula" | "symbol";
}

const FORMULA =
  /^(?:CM(?:MI|SY|EX|BSY)|MS[AB]M|EU[FSER][MBX]|RSFS|BBM|DSROM|STMARY|(?:R|N)?[TP]X(?:B?MI|B?SY|EX)|MT(?:MI|SY|EX|2))|Math|^MT ?Extra/i;
const SYMBOL = /Symbol|Dingbat|W[ie][nb]g?dings|Awesome|Icon|Pictogram|^(?:WASY|LASY|XY|LINE|LCIRCLE)|Marvosym|Emoji/i;
const MONO =
  /Mono(?!type)|Courier|Consol|Typewriter|Menlo|Monaco|NimbusMon|(?<!Uni)Code|^(?:CM(?:SL|I)?TT|(?:SF|EC)(?:TT|IT|ST)|T1?XB?TT)/i;
const SANS =
  /Sans|(?<!Letter ?)Gothic|Arial|Helvet|Calibri|Carlito|Verdana|Tahoma|Segoe|Grotes|Frutiger|Univers|Futura|Myriad|Roboto|Lato|Aptos|Trebuchet|NimbusSan|Arimo|Heros|Biolinum|^(?:CMSS|(?:SF|EC)S[SXIO])/i;
const SERIF =
  /Serif|Times|Roman|Georgia|Garamond|Cambria|Palat|Minion|Century|Book(?:man|Antiqua)|Melior|Charter|NimbusRom|Tinos|Naskh|Traditional ?Arabic|Simplified ?Arabic|Amiri|David|FrankRuehl|Narkisim|Angsana|^(?:CM(?:R|B|TI|SL|CSC)|(?:SF|EC)(?:R[MB]|B[XI]|TI|SL|CC))/i;
/** Their Latin letters are all half as wide as the others, which is no sign of a typewriter. */
const CJK_SERIF =
  /Mincho|MingLiU|(?:ST|Fang|Adobe|FZ\w*)(?:Song|Ming)|Songti|SimSun|KaiTi|STKai|DFKai|Batang|Myeongjo|Myungjo|HeiseiMin|KozMin|HiraMin|Ryumin/;
const CJK_SANS =
  /(?:MS|IPA|Yu|BIZ)[\w-]*Gothic|Hei(?![a-z])|Heiti|Kaku|KozGo|Meiryo|Gulim|Dotum|Malgun|DengXian|PingFang/i;
const BOLD =
  /Bold|Black|Heavy|Demi|-Medi(?:Ital)?$|-Bd|^(?:Lin(?:Libertine|Biolinum)[TO]?[BZ]|SFBBX|CM(?:SS)?BX|CMB\d|(?:SF|EC)(?:B[XIL]|S[XO]|RB|XC))/i;
const LIGHT = /Light|Thin|Hairline|-(?:Ult|X)?Lt(?:It|Cn)?$/i;
const ITALIC =
  /Ital|Oblique|Slant|Kursiv|-(?:Bold|Bd)?It$|^(?:Lin(?:Libertine|Biolinum)[TO]?[BZ]?I|CM(?:BX)?(?:TI|SL)|CMSSI|(?:SF|EC)(?:TI|SL|B[IL]|S[IO]|IT))/i;
const FLAGS = { serif: 1 << 1, italic: 1 << 6, forceBold: 1 << 18 };

/** Descriptors' flags are often wrong, so the name is asked first and the letters' widths second. */
export function traitsOf(font: PDFDict, widths: Map<string, number>): FontTraits {
  const descriptor = dictAt(itemsAt(font, "DescendantFonts")[0] ?? font, "FontDescriptor");
  const given = withoutSubsetTag(nameAt(font, "BaseFont") ?? nameAt(descriptor, "FontName") ?? "");
  // A font without a real name may still say in its own tables what it is.
  const program = isMadeUp(given) ? programOf(descriptor) : undefined;
  const name = program?.name || given;
  const weight = program?.facts()?.weight ?? numberAt(descriptor, "FontWeight") ?? 400;
  const flags = numberAt(descriptor, "Flags") ?? 0;
  // Serifs widen an i more than an n, and an n more than an e. In a typewriter face all are equal.
  const [narrowness, roundness] = ["i", "e"].map(
    (letter) => (widths.get(letter) ?? Number.NaN) / (widths.get("n") ?? Number.NaN),
  );
  const hasSerifs = Number.isNaN(roundness) ? flags & FLAGS.serif : narrowness >= 0.5 || roundness < 0.885;
  const measured = hasSerifs ? "serif" : "sans";
  const named = SANS.test(name) ? "sans" : SERIF.test(name) ? "serif" : undefined;
  const square = CJK_SERIF.test(name) ? "serif" : CJK_SANS.test(name) ? "sans" : undefined;
  return {
    name,
    family: square ?? (MONO.test(name) ? "mono" : (named ?? (Math.abs(narrowness - 1) < 0.02 ? "mono" : measured))),
    bold: BOLD.test(name) || weight >= 600 || !!(flags & FLAGS.forceBold),
    light: LIGHT.test(name) || (weight >= 100 && weight <= 300 && !!program),
    italic:
      ITALIC.test(name) ||
      !!program?.facts()?.italic ||
      !!(flags & FLAGS.italic) ||
      Math.abs(numberAt(descriptor, "ItalicAngle") ?? 0) > 5,
    special: FORMULA.test(name) ? "formula" : SYMBOL.test(name) ? "symbol" : undefined,
  };
}
