import { createRequire } from "node:module";
import { type Canvas, createCanvas, GlobalFonts, type SKRSContext2D } from "@napi-rs/canvas";
import { range, splitWhere } from "../../../main/support/lists.ts";
import type { Box } from "../../../shared/geometry.ts";
import type { Example } from "./corpora.ts";

for (const face of ["Tinos", "Arimo"]) {
  const file = `@expo-google-fonts/${face.toLowerCase()}/400Regular/${face}_400Regular.ttf`;
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(file), face);
}

/** A picture in which any text can stand, and in which only that text varies. */
export interface Scene {
  width: number;
  height: number;
  /** By which the text is turned about the picture's centre, clockwise. */
  degrees: number;
  /** Set for light text on a dark ground. */
  isDark?: boolean;
  /** A PNG, and the box of its text before turning. Only the source gets the scene's damage. */
  draw(text: string, damaged?: boolean): { png: Buffer; box: Box };
}

export type Staging = (example: Example, random: () => number) => Scene;

interface Design extends Omit<Scene, "draw"> {
  font: string;

  ground(pen: SKRSContext2D): void;
  /** The lines, each with its left end and its baseline. */
  set(text: string): [string, number, number][];
  damage?(pen: SKRSContext2D): void;
}

const ruler = createCanvas(1, 1).getContext("2d");

function measured(text: string, font: string) {
  ruler.font = font;
  return ruler.measureText(text);
}

function sceneOf({ font, ground, set, damage, ...size }: Design): Scene {
  const draw: Scene["draw"] = (text, damaged) => {
    const canvas = createCanvas(size.width, size.height);
    const pen = canvas.getContext("2d");
    const lines = set(text);
    ground(pen);
    pen.translate(size.width / 2, size.height / 2);
    pen.rotate((size.degrees * Math.PI) / 180);
    pen.translate(-size.width / 2, -size.height / 2);
    Object.assign(pen, { font, fillStyle: size.isDark ? "white" : "black" });
    for (const [line, left, baseline] of lines) pen.fillText(line, left, baseline, size.width - left);
    if (damaged) damage?.(pen);
    const extents = lines.map(([line, left, baseline]) => ({ left, baseline, extent: measured(line, font) }));
    const box = {
      left: Math.min(...extents.map(({ left }) => left)),
      right: Math.max(...extents.map(({ left, extent }) => left + extent.width)),
      top: Math.min(...extents.map(({ baseline, extent }) => baseline - extent.actualBoundingBoxAscent)),
      bottom: Math.max(...extents.map(({ baseline, extent }) => baseline + extent.actualBoundingBoxDescent)),
    };
    return { png: canvas.encodeSync("png"), box };
  };
  return { ...size, draw };
}

const plain =
  (colour: string): Design["ground"] =>
  (pen) => {
    pen.fillStyle = colour;
    pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  };

const LINE = { height: 32, baseline: 23, margin: 6, block: 20, shift: 5 };

/** One line of black on white, as wide as the longer of its source and its reference. */
export function lineScene(face: string, pixels: number, harm?: "occluded" | "shifted"): Staging {
  return ({ source, reference }, random) => {
    const font = `${pixels}px ${face}`;
    const [own, other] = [source, reference].map((text) => measured(text, font).width);
    const [left, top] = [LINE.margin + random() * (own - LINE.block), random() * (LINE.height - LINE.block)].map(
      Math.floor,
    );
    const shift = harm === "shifted" ? (random() < 0.5 ? -LINE.shift : LINE.shift) : 0;
    return sceneOf({
      width: Math.ceil(Math.max(own, other) + 4 * LINE.margin),
      height: LINE.height,
      degrees: 0,
      font,

      ground: plain("white"),
      set: (text) => [[text, LINE.margin, LINE.baseline + (text === source ? shift : 0)]],
      damage: (pen) => harm === "occluded" && pen.fillRect(left, top, LINE.block, LINE.block),
    });
  };
}

function wrapped(font: string, leading: number, measure: number, left: number, top: number): Design["set"] {
  return (text) =>
    splitWhere(text.split(" "), (word, line) => measured([...line, word].join(" "), font).width > measure).map(
      (words, row) => [words.join(" "), left, top + (row + 1) * leading],
    );
}

const rowsOf = ({ source, reference }: Example, set: Design["set"]): number =>
  Math.max(set(source).length, set(reference).length);

/** Wrapped, turned by up to 8 degrees and placed at random on a light colour. */
export const colouredScene: Staging = (example, random) => {
  const side = 512;
  const measure = 380;
  const leading = 25;
  const font = "20px Arimo";
  const height = leading * rowsOf(example, wrapped(font, leading, measure, 0, 0));
  const left = 36 + 60 * random();
  const top = 36 + Math.max(0, side - 72 - height) * random();
  return sceneOf({
    width: side,
    height: side,
    degrees: 16 * random() - 8,
    font,

    ground: plain(`rgb(${range(3).map(() => Math.round(110 + 145 * random()))})`),
    set: wrapped(font, leading, measure, left, top),
  });
};

/** Shapes of many sizes over each other, some blurred and some sharp, which share a photograph's statistics. */
function photoLike(width: number, height: number, isDark: boolean, random: () => number): Canvas {
  const canvas = createCanvas(width, height);
  const pen = canvas.getContext("2d");
  const hue = 360 * random();
  const colour = (): string =>
    `hsl(${(hue + 120 * random()) % 360}, ${50 * random()}%, ${(isDark ? 8 : 45) + 47 * random()}%)`;
  plain(colour())(pen);
  for (const index of range(160)) {
    const radius = 300 / (index + 1) ** 0.8;
    Object.assign(pen, {
      fillStyle: colour(),
      globalAlpha: 0.4 + 0.6 * random(),
      filter: `blur(${0.5 + 4 * random() ** 2}px)`,
    });
    pen.beginPath();
    pen.ellipse(width * random(), height * random(), radius, radius * (0.1 + random()), 3 * random(), 0, 7);
    pen.fill();
  }
  return canvas;
}

/** A caption in white or black on a ground that looks like a photograph. */
export const captionScene: Staging = (example, random) => {
  const width = 512;
  const leading = 28;
  const font = "22px Arimo";
  const isDark = random() < 0.5;
  const set = wrapped(font, leading, 464, 24, 24);
  const height = 64 + leading * Math.max(2, rowsOf(example, set));
  const photo = photoLike(width, height, isDark, random);
  return sceneOf({ width, height, degrees: 0, font, isDark, ground: (pen) => pen.drawImage(photo, 0, 0), set });
};
