import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openMarkdown } from "../../main/formats/text/markdown.ts";
import { openPlainText } from "../../main/formats/text/plain-text.ts";
import { plainText } from "../../shared/markup.ts";
import { backwards, shouting, textsOf, writeWith } from "../support/blocks.ts";

const translated = async (open, source, translate) =>
  Buffer.from((await writeWith(open(Buffer.from(source)), translate)).bytes).toString();

describe("plain text", () => {
  const LETTER = [
    "Erika Beispiel",
    "Hauptstraße 5",
    "",
    "  Wir danken Ihnen für Ihre Bestellung vom Montag und bestätigen Ihnen die",
    "  Lieferung in der kommenden Woche.   ",
    "",
    "- Äpfel\t3",
    "",
  ].join("\r\n");

  test("joins wrapped lines, and no others", () => {
    expect(textsOf(openPlainText(Buffer.from(LETTER)))).toEqual([
      "Erika Beispiel",
      "Hauptstraße 5",
      "Wir danken Ihnen für Ihre Bestellung vom Montag und bestätigen Ihnen die Lieferung in der kommenden Woche.",
      "Äpfel",
    ]);
  });

  test("keeps line ends, indents and markers, and wraps the translation where the original was wrapped", async () => {
    const target = "Thank you for your order of Monday, which we confirm for delivery next week.";
    expect(await translated(openPlainText, LETTER, (text) => (text.startsWith("Wir") ? target : shouting(text)))).toBe(
      "ERIKA BEISPIEL\r\nHAUPTSTRASSE 5\r\n\r\n  Thank you for your order of Monday, which we confirm\r\n  for delivery next week.   \r\n\r\n- ÄPFEL\t3\r\n",
    );
  });

  test.each([
    ["UTF-8 with a mark", (text) => Buffer.from(`\ufeff${text}`)],
    ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 with the high byte first", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["Windows-1252", (text) => Buffer.from(text, "latin1")],
  ])("stays in %s", async (_, encode) => {
    const { bytes } = await writeWith(openPlainText(encode("Schöne Tage\n")), shouting);
    expect(Buffer.from(bytes)).toEqual(encode("SCHÖNE TAGE\n"));
  });

  test("turns to UTF-8 when Windows-1252 cannot hold the translation", async () => {
    const { bytes, notices } = await writeWith(openPlainText(Buffer.from("Grüße", "latin1")), () => "Привет");
    expect(Buffer.from(bytes).toString()).toBe("\ufeffПривет");
    expect(notices).toHaveLength(1);
  });

  test.each([
    ["binary data", Buffer.from([1, 0, 2, 0, 200])],
    ["Cyrillic in a code page", Buffer.from("cff0e8e2e5f2", "hex")],
  ])("refuses %s", (_, bytes) => {
    expect(() => openPlainText(bytes)).toThrow(expect.objectContaining({ code: "notText" }));
  });
});

describe("Markdown", () => {
  const NOTES = `---
title: Bleibt so
---
# Erste Schritte {#start}

Rufen Sie \`make all\` auf, lesen Sie **die [Anleitung](a.md "Titel")** und
schreiben Sie an <a@example.org> oder https://example.org/x_y. ![Ein Bild](b.png)

> [!NOTE]
> Ein Zitat mit $x_1$ über
> zwei Zeilen.[^1]

\`\`\`sh
echo Hallo Welt
\`\`\`

- [x] Erledigt, siehe [Hilfe]

| Ware | Preis |
|------|------:|
| Tee  | 3 $   |

<details><summary>Mehr dazu</summary><pre>kein Text</pre></details>

[^1]: Eine Fußnote.

[Hilfe]: https://example.org/hilfe
`;

  test("changes the text and nothing else", async () => {
    expect(await translated(openMarkdown, NOTES, shouting)).toBe(`---
title: Bleibt so
---
# ERSTE SCHRITTE {#start}

RUFEN SIE \`make all\` AUF, LESEN SIE **DIE [ANLEITUNG](a.md "Titel")** UND
SCHREIBEN SIE AN <a@example.org> ODER https://example.org/x_y. ![EIN BILD](b.png)

> [!NOTE]
> EIN ZITAT MIT $x_1$ ÜBER
> ZWEI ZEILEN.[^1]

\`\`\`sh
echo Hallo Welt
\`\`\`

- [x] ERLEDIGT, SIEHE [HILFE][Hilfe]

| WARE | PREIS |
|------|------:|
| TEE  | 3 $   |

<details><summary>MEHR DAZU</summary><pre>kein Text</pre></details>

[^1]: EINE FUSSNOTE.

[Hilfe]: https://example.org/hilfe
`);
  });

  test("gives cells their headers", () => {
    const cell = openMarkdown(Buffer.from(NOTES)).pages[0].find(({ text }) => text === "Tee");
    expect(cell).toMatchObject({ role: "cell", context: { columnHeader: "Ware" } });
  });

  test("styles and links follow their words, and code whose tag is lost stays", async () => {
    const source = "Ein *rotes* [Haus](h.md) mit `x` Türen";
    expect(textsOf(openMarkdown(Buffer.from(source)))).toEqual(["Ein ‹1›rotes‹/1› ‹2›Haus‹/2› mit ‹3/› Türen"]);
    expect(await translated(openMarkdown, source, () => "Une ‹2›maison‹/2›‹1› rouge ‹/1›à ‹3/› ‹3/›portes")).toBe(
      "Une [maison](h.md) *rouge* à `x` portes",
    );
    expect(await translated(openMarkdown, source, () => "Une maison")).toContain("`x`");
  });

  test("a translation never becomes markup", async () => {
    const words = fc.constantFrom(
      ..."* ** _a_ ` # - + 1. 2) > <b> &amp; [a](b) ![a](b) [a]: ~~a~~ | \\ a*b* *** === Wort".split(" "),
    );
    const sources = fc.constantFrom("Text", "- Text", "| Text |\n|-|", "> Text");
    await fc.assert(
      fc.asyncProperty(sources, fc.array(words, { maxLength: 5 }), async (source, some) => {
        const target = [...some, "Ende"].join(" ");
        const [block] = openMarkdown(Buffer.from(await translated(openMarkdown, source, () => target))).pages[0];
        expect([block.context?.marker, block.text].filter(Boolean).join(" ")).toBe(target);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test("loses no word, code or address, however the words are reordered", async () => {
    const parts = fc.constantFrom(
      "eins",
      "*zwei drei*",
      "**vier `c` fünf**",
      "[sechs *sieben*](u)",
      "`d`",
      "acht\nneun",
    );
    const lettersOf = (markdown) => {
      const blocks = openMarkdown(Buffer.from(markdown)).pages[0];
      return [
        ...blocks
          .map(({ text, labels }) => plainText(text, labels))
          .join("")
          .replace(/\s/g, ""),
      ].sort();
    };
    await fc.assert(
      fc.asyncProperty(fc.array(parts, { maxLength: 6 }), async (some) => {
        const source = ["Anfang", ...some].join(" ");
        expect(await translated(openMarkdown, source, (text) => text)).toBe(source);
        expect(lettersOf(await translated(openMarkdown, source, backwards))).toEqual(lettersOf(source));
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  test("refuses endless nesting at once", () => {
    expect(() => openMarkdown(Buffer.from(`${"> ".repeat(50_000)}Text`))).toThrow(
      expect.objectContaining({ code: "tooDeep" }),
    );
  });
});
