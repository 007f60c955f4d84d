/** What a locale writes before the decimals, and between the thousands. */
export interface NumberMarks {
  decimal: string;
  thousands: string;
}

/** Where CLDR has the narrow space, we write the plain no-break space, since not every font has the other. */
const SPACE = "\u00a0";

/**
 * From CLDR 48, for our languages and for the regions that differ from their language.
 * `Intl.NumberFormat` will not do: Electron's ICU lacks Icelandic, Irish and others, and silently answers for English.
 */
const LOCALES_BY_MARKS: [NumberMarks, string][] = [
  [
    { decimal: ".", thousands: "," },
    `ar en fa ga he hi ja ko mr ms mt sw th tl ur zh
     es-419 es-BR es-BZ es-CU es-DO es-GT es-HN es-MX es-NI es-PA es-PE es-PR es-SV es-US`,
  ],
  [
    { decimal: ",", thousands: "." },
    `ca da de el es hr id is it mk nl pt ro sl sr tr vi
     ar-DZ ar-LB ar-LY ar-MA ar-MR ar-TN fr-LU fr-MA ms-BN ms-ID sw-CD
     en-AT en-BE en-DE en-DK en-ES en-ID en-IT en-NL en-PL en-RO en-SI`,
  ],
  [
    { decimal: ",", thousands: SPACE },
    `af be bg cs et fi fr hu lt lv no pl ru sk sq sv uk de-AT es-CR
     en-CZ en-EE en-FI en-FR en-GE en-HU en-LT en-LV en-NO en-PT en-SE en-SK en-UA en-ZA
     pt-AO pt-CH pt-CV pt-GQ pt-GW pt-LU pt-MO pt-MZ pt-PT pt-ST pt-TL`,
  ],
  [{ decimal: ".", thousands: "'" }, "de-CH de-LI en-CH it-CH"],
  [{ decimal: ",", thousands: "'" }, "fr-CH"],
];

const MARKS = new Map(
  LOCALES_BY_MARKS.flatMap(([marks, locales]) => locales.split(/\s+/).map((locale) => [locale, marks] as const)),
);

/** For a tag as `parseLocale` spells it. */
export function numberMarksOf(locale: string): NumberMarks {
  const [language, ...subtags] = locale.split("-");
  const marks = MARKS.get(`${language}-${subtags.at(-1)}`) ?? MARKS.get(language);
  if (!marks) throw new Error(`no number format is listed for ${locale}`);
  return marks;
}
