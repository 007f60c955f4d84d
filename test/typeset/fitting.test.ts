import fc from "fast-check";
import { expect, test } from "vitest";
import { arrangePage } from "../../main/formats/pdf/arrange/page.ts";
import { typesetPage } from "../../main/formats/pdf/typeset/page.ts";

const styleOf = (size) => ({
  family: "serif",
  size,
  bold: false,
  italic: false,
  ink: { fill: { values: [0] }, opacity: 1 },
});

/** Sets translations of three-line paragraphs, each with a rule `room` points under it. */
function set(targets, { room = 2, size = 10 } = {}) {
  const style = styleOf(size);
  const runs = targets.flatMap((_, index) =>
    [0, 1, 2].map((row) => ({
      text: "wörter",
      style,
      angle: 0,
      left: 20,
      right: 220,
      baseline: 100 + 150 * index + 1.3 * size * row,
      spaced: true,
      glyphs: [],
    })),
  );
  const rules = targets.flatMap((_, index) => {
    const top = 100 + 150 * index + 2.8 * size + room;
    return [{ left: 0, right: 240, top, bottom: top + 1, angle: 0 }];
  });
  const page = arrangePage(1, { left: 0, top: 0, right: 240, bottom: 600 }, { runs, rules, areas: [] }, true);
  const segments = page.blocks.map(({ id }, index) => ({
    changed: true,
    parts: [{ block: id, start: 0 }],
    target: [{ block: id, text: targets[index], style }],
  }));
  return typesetPage(page, segments, "en").map((setting, index) => ({ ...setting, limit: rules[index].top }));
}

const words = (count) => Array(count).fill("some word").join(" ");
const leadingOf = ({ lines }) => lines[1][0].baseline - lines[0][0].baseline;

test("free room is used first, then tighter leading, then smaller type", () => {
  const [[roomy], [tight], [small]] = [20, 10, 2].map((room) => set([words(16)], { room }));
  expect([roomy.scale, roomy.lines.length, leadingOf(roomy)]).toEqual([1, 4, 13]);
  expect([tight.scale, leadingOf(tight) < 13]).toEqual([1, true]);
  expect(small.scale).toBeLessThan(1);
});

test.each([
  [10, 0.7],
  [7.5, 0.8],
  [5, 1],
])("%f pt type stops at %f of its size, and the overflow is flagged", (size, scale) => {
  expect(set([words(120)], { size })[0]).toMatchObject({ scale: expect.closeTo(scale), flags: ["overflow"] });
});

test("type at its smallest is narrowed rather than printed over what lies below", () => {
  const [{ scale, flags, lines, box, limit }] = set([words(33)], { size: 5 });
  expect([scale, flags, lines[0][0].piece.stretch < 1]).toEqual([1, ["floor"], true]);
  expect(box.bottom).toBeLessThanOrEqual(limit);
});

test("like blocks shrink alike", () => {
  const [crowded, easy] = set([words(18), words(8)]);
  expect(crowded.scale).toBeLessThan(1);
  expect(easy.scale).toBe(crowded.scale);
});

test("one very crowded block does not drag the others down to its size", () => {
  const [crowded, ...easy] = set([words(25), words(8), words(8)]);
  expect(crowded.scale).toBeLessThan(0.8);
  expect(easy.map(({ scale }) => scale)).toEqual([0.85, 0.85]);
});

test("justified lines reach the edge, and a word is divided where the language divides it", () => {
  const text = `this is a much longer case of ${Array(9).fill("internationalisation").join(" ")}`;
  const [{ lines }] = set([text, text], {
    room: 60,
  });
  const divided = lines.map((line) => line.at(-1)).find(({ piece }) => piece.text.endsWith("-"));
  expect(divided.piece.text).toMatch(/^(inter|interna|internation|international|internationalisa)-$/);
  expect(lines[0].at(-1).right).toBeCloseTo(220);
});

test("no letter is lost, and what is not flagged stays in its room", () => {
  const word = fc.constantFrom(
    "a",
    "the",
    "responsibility",
    "well-known",
    "12,345.67",
    "→",
    "https://example.org/a/very/long/path/that/goes/on/and/on/and/on",
  );
  const property = fc.property(
    fc.array(word, { minLength: 1, maxLength: 70, size: "max" }),
    fc.integer({ min: 1, max: 40 }),
    (list, room) => {
      const [{ lines, flags, limit }] = set([list.join(" ")], { room });
      const bare = (text) => text.replace(/[ -]/g, "");
      expect(
        bare(
          lines
            .flat()
            .map(({ piece }) => piece.text)
            .join(""),
        ),
      ).toBe(bare(list.join("")));
      const outside = lines.flat().some(({ left, right, bottom }) => left < 19.9 || right > 240 || bottom > limit);
      expect(outside && !flags.includes("overflow")).toBe(false);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});
