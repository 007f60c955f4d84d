import fc from "fast-check";
import { expect, test } from "vitest";
import { readTmx, writeTmx } from "../../main/resources/exchange/tmx.ts";

const DE_EN = { from: "de", to: "en" };
const read = (content, pair = DE_EN) => readTmx(Buffer.from(content), pair);
const variant = (tag, text) => `<tuv xml:lang="${tag}"><prop type="x">no</prop><seg>${text}</seg></tuv>`;
const memory = (...units) =>
  `<tmx version="1.4"><body>${units.map((unit) => `<tu>${unit}</tu>`).join("")}</body></tmx>`;
const withSource = (text) => memory(variant("de", text) + variant("en", "x"));

test("reads TMX 1.1 in UTF-16, in either direction", () => {
  const text = `\ufeff<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE tmx SYSTEM "tmx11.dtd"><tmx version="1.1">
    <header srclang="EN-US"/><body><tu><tuv lang="EN-US"><seg>Size</seg></tuv><tuv lang="DE_de"><seg>
      Größe
    </seg></tuv></tu></body></tmx>`;
  for (const bytes of [Buffer.from(text, "utf16le"), Buffer.from(text, "utf16le").swap16()]) {
    expect(read(bytes)).toEqual([{ source: "Größe", target: "Size" }]);
    expect(read(bytes, { from: "en", to: "de" })).toEqual([{ source: "Size", target: "Größe" }]);
  }
});

test("takes the closest region that has a translation", () => {
  const file = memory(
    variant("de", "Farbe") + variant("en-US", "color") + variant("en-GB", "colour"),
    variant("de", "Haus") + variant("en-US", "house") + variant("en-GB", ""),
    variant("de", "Baum") + variant("fr", "arbre"),
  );
  expect(read(file, { from: "de-AT", to: "en-GB" }).map(({ target }) => target)).toEqual(["colour", "house"]);
  expect(() => read(file, { from: "de", to: "ro" })).toThrow("both de and ro (its languages: de, en-US, en-GB, fr)");
});

test.each([
  ['a <bpt i="1">&lt;a title="<sub>tip</sub>"></bpt>b<ept i="1">&lt;/a></ept> <hi>c</hi><ph>{1}</ph>', "a b c"],
  ['a<ph>&lt;br/></ph>b<ph type="lb"/>c', "a b c"],
  ["a&#x1F;b\x01c&#11;d&#10;e&#0;&#xFFFE;", "abc d e"],
  ["<![CDATA[1 < 2]]>\u00a0%", "1 < 2\u00a0%"],
])("reads the segment %j", (segment, source) => expect(read(withSource(segment))[0].source).toBe(source));

test("tags that OmegaT spells out are dropped from its memories only", () => {
  const file = withSource("&lt;g0>a&lt;/g0>&lt;br1/>b");
  expect(read(file.replace("<body>", '<header creationtool="OmegaT"/><body>'))[0].source).toBe("a b");
  expect(read(file)[0].source).toBe("<g0>a</g0><br1/>b");
});

test("a long file loses nothing where it is read in pieces", () => {
  expect(read(withSource("ä&#x1F;😀&amp;".repeat(100_000)))[0].source).toBe("ä😀&".repeat(100_000));
});

test.each([
  ["an entity of its own", `<!DOCTYPE tmx [<!ENTITY a "aaaa">]>${withSource("&a;")}`, /undefined entity/],
  ["deep nesting", withSource(`${"<hi>".repeat(70)}a${"</hi>".repeat(70)}`), /64 levels/],
  ["a missing end", withSource("a").slice(0, -10), /not well-formed XML \(line 1/],
  ["a wrong encoding", Buffer.from(withSource("Größe"), "latin1"), /not valid UTF-8/i],
  ["another root", "<xliff/>", /not a TMX memory/],
])("refuses %s", (_, content, message) => expect(() => read(content)).toThrow(message));

test("a memory comes back from its file", () => {
  const text = fc.string({ unit: "grapheme", minLength: 1 }).map((any) => `<${any.replace(/\s+/g, " ")}&`);
  fc.assert(
    fc.property(fc.array(fc.record({ source: text, target: text }), { minLength: 1 }), (units) => {
      expect(read(writeTmx(units, DE_EN))).toEqual(units);
    }),
    { seed: 1 },
  );
  expect(writeTmx([{ source: "a\x00\ud800b", target: "c" }], DE_EN)).toContain("<seg>ab</seg>");
});
