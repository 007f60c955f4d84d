/** A call that a pickle asks for. It is only noted: nothing in the file is ever run. */
export interface Call {
  name: string;
  parameters: unknown[];
}

/** Reads the part of Python's pickle protocol 2 that PyTorch writes. Dictionaries become maps; tuples, arrays. */
export function unpickle(bytes: Buffer, start: number): { value: unknown; end: number } {
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  let at = start;
  const skip = (length: number): number => {
    at += length;
    return at - length;
  };
  const number = (length: number): number => bytes.readUIntLE(skip(length), length);
  const text = (length: number): string => bytes.toString("utf8", skip(length), at);
  const line = (): string => text(Math.max(0, bytes.indexOf("\n", at) - at) + 1).trim();
  const marked = (): unknown[] => stack.splice(marks.pop() ?? 0);
  const append = (items: unknown[]): void => {
    for (const item of items) (stack.at(-1) as unknown[]).push(item);
  };
  const assign = (items: unknown[]): void => {
    for (let key = 0; key < items.length; key += 2)
      (stack.at(-1) as Map<unknown, unknown>).set(items[key], items[key + 1]);
  };
  const call = ([name, parameters]: unknown[]): unknown =>
    name === "collections.OrderedDict" ? new Map() : { name, parameters };
  const operations: Record<string, () => unknown> = {
    "\x80": () => skip(1),
    "(": () => marks.push(stack.length),
    N: () => stack.push(null),
    "\x88": () => stack.push(true),
    "\x89": () => stack.push(false),
    K: () => stack.push(number(1)),
    M: () => stack.push(number(2)),
    J: () => stack.push(bytes.readInt32LE(skip(4))),
    // Only the file's magic number is this long.
    "\x8a": () => stack.push(text(number(1))),
    X: () => stack.push(text(number(4))),
    c: () => stack.push(`${line()}.${line()}`),
    "}": () => stack.push(new Map()),
    "]": () => stack.push([]),
    ")": () => stack.push([]),
    "\x85": () => stack.push(stack.splice(-1)),
    "\x86": () => stack.push(stack.splice(-2)),
    "\x87": () => stack.push(stack.splice(-3)),
    t: () => stack.push(marked()),
    a: () => append(stack.splice(-1)),
    e: () => append(marked()),
    s: () => assign(stack.splice(-2)),
    u: () => assign(marked()),
    q: () => memo.set(number(1), stack.at(-1)),
    r: () => memo.set(number(4), stack.at(-1)),
    h: () => stack.push(memo.get(number(1))),
    j: () => stack.push(memo.get(number(4))),
    R: () => stack.push(call(stack.splice(-2))),
    b: () => stack.pop(),
    // A reference to a storage stays the tuple that describes it.
    Q: () => undefined,
  };
  for (let code = number(1); code !== 0x2e; code = number(1)) {
    const operation = operations[String.fromCharCode(code)];
    if (!operation) throw new Error("it holds more than PyTorch weights");
    operation();
  }
  return { value: stack.pop(), end: at };
}
