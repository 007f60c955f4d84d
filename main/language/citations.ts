const SURNAME = "(?:(?:v[ao]n|de|der|d[aiu]) )*\\p{Lu}[\\p{L}’'-]+(?: \\p{Lu}[\\p{L}’'-]+)?";
const INITIALS = "\\p{Lu}\\.(?:[ -]?\\p{Lu}\\.){0,2}";
const GIVEN = "\\p{Lu}\\p{Ll}+(?:[ -]\\p{Lu}(?:\\p{Ll}+|\\.))?";
const COUNTER = "(?:\\[\\w{1,12}\\] |\\d{1,3}\\. )?";
const YEAR = "(?:1[6-9]|20)\\d\\d[a-z]?";

/** How entries begin in the common styles: "Young, P.", "Young P, Cook M.", "P. Young," and "Young, Paula (2021)". */
const AUTHORS = new RegExp(
  `^${COUNTER}(?:${[
    `${SURNAME}, ${INITIALS}(?:[,;:/]| \\(| (?:and|und|et|&|și) | \\p{Lu}| ?${YEAR})`,
    `${SURNAME} \\p{Lu}{1,2}(?:, ${SURNAME} \\p{Lu}{1,2})+[.,:]`,
    `${INITIALS} ${SURNAME}(?:(?:,| and|, and| und| et) ${INITIALS} ${SURNAME})*(?: et al\\.)?(?:[.:] \\p{Lu}|, [“"„«])`,
    `${SURNAME}, ${GIVEN}(?: ?[/;] ?${SURNAME}, ${GIVEN})*(?: \\(Hrsg\\.\\))?(?: \\(${YEAR}\\)[.:]|\\. ${YEAR}\\.)`,
    `${GIVEN} ${SURNAME}(?:(?:,| and|, and) ${GIVEN} ${SURNAME})+\\. (?:${YEAR}\\. )?\\p{Lu}`,
  ].join("|")})`,
  "u",
);
const DATED = new RegExp(`\\(${YEAR}\\)|[,.;] (?:\\p{L}+\\.? )?${YEAR}(?:[.,;:]|$)`, "u");
const LENGTHS = { least: 30, most: 700 };

/** Whether a paragraph is an entry of a bibliography. A reader looks its titles up as they were printed. */
export function isCitation(text: string): boolean {
  return text.length >= LENGTHS.least && text.length <= LENGTHS.most && DATED.test(text) && AUTHORS.test(text);
}
