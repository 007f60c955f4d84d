import fc from "fast-check";
import { expect, test } from "vitest";
import { Name, parseContent, syntaxOf } from "../../main/formats/pdf/objects/content.ts";

const bytes = fc.uint8Array({ maxLength: 12 }).map((values) => Buffer.from(values).toString("latin1"));
const { operand } = fc.letrec((tie) => ({
  operand: fc.oneof(
    { maxDepth: 3 },
    fc.integer({ min: -1e6, max: 1e6 }).map((value) => value / 100),
    bytes,
    fc.boolean(),
    bytes.map((name) => new Name(name)),
    fc.array(tie("operand"), { maxLength: 4 }),
    fc.array(fc.tuple(bytes, tie("operand")), { maxLength: 3 }).map((entries) => new Map(entries)),
  ),
}));

test("operators are read back as they were written, and know their place", () => {
  const operators = fc.array(
    fc.record({ name: fc.constantFrom("TJ", "cm", "'", "f*", "BDC"), operands: fc.array(operand, { maxLength: 3 }) }),
  );
  const property = fc.property(operators, (written) => {
    const texts = written.map(({ name, operands }) => [...operands.map(syntaxOf), name].join(" "));
    const source = texts.join(" % a comment (\n");
    const parsed = parseContent(source);
    expect(parsed.map(({ name, operands }) => ({ name, operands }))).toEqual(written);
    expect(parsed.map(({ start, end }) => source.slice(start, end))).toEqual(texts);
  });
  fc.assert(property, { seed: 1 });
});

test("any bytes parse to operators in order", () => {
  const junk = fc.array(fc.constantFrom(..."()<>[]/%\\-.0 a\n", "BI", "ID", "EI", "<<", ">>"), { maxLength: 50 });
  const property = fc.property(junk, (parts) => {
    const edges = parseContent(parts.join("")).flatMap(({ start, end }) => [start, end]);
    expect(edges).toEqual(edges.toSorted((a, b) => a - b));
    expect(edges.at(-1) ?? 0).toBeLessThanOrEqual(parts.join("").length);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("numbers are read as JavaScript reads them", () => {
  const digits = fc.stringMatching(/^\d{0,7}$/);
  const property = fc.property(fc.constantFrom("", "-", "+"), digits, digits, (sign, whole, decimals) => {
    const text = `${sign}${whole || 0}.${decimals}`;
    expect(parseContent(`${text} w`)[0].operands).toEqual([Number(text)]);
  });
  fc.assert(property, { seed: 1 });
  expect(parseContent(`--5 .5.25 1-2 . 0.${"3".repeat(400)} x`)[0].operands).toEqual([
    ...[-5, 0.5, 0.25, 1, -2, 0],
    expect.closeTo(1 / 3, 12),
  ]);
});

test("strings keep nested brackets and undo escapes", () => {
  expect(parseContent("(a(b)\\051\\n\\\nc)Tj")[0].operands).toEqual(["a(b))\nc"]);
});

test("an inline image's data may hold its end mark", () => {
  const [image, next] = parseContent("BI /W 2 ID \xff EI \xfe\xfd\xfc\xfb\xfa\xf9\xf8\xf7 EI Q");
  expect([image.operands[1].length, next.name]).toEqual([14, "Q"]);
});

test("endless nesting is refused", () => {
  expect(() => parseContent("[".repeat(100_000))).toThrow("more than 64 levels of nesting");
});
