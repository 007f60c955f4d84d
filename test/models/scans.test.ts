import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import { beforeAll, expect, test, vi } from "vitest";
import { addModel } from "../../main/engines/models/add.ts";
import { withoutTwins } from "../../main/formats/pdf/read/legibility.ts";
import { useEngine } from "../support/engine.ts";
import { tiny } from "./tiny-hub.ts";

const { translate, file } = useEngine();
beforeAll(async () => {
  vi.stubEnv("INTERLINE_HOME", file("home"));
  await addModel({ model: tiny("m2m100") });
});

function pictureOf(text, font = "arimo/400Regular/Arimo_400Regular.ttf") {
  GlobalFonts.registerFromPath(createRequire(import.meta.url).resolve(`@expo-google-fonts/${font}`), text);
  const canvas = createCanvas(720, 220);
  const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", font: `22px "${text}"` });
  pen.fillRect(0, 0, 720, 220);
  pen.fillStyle = "black";
  for (const row of [1, 2, 3, 4]) pen.fillText(text, 30, 45 * row);
  return canvas.toBuffer("image/png");
}

const HEBREW = pictureOf("הוועדה תתכנס ביום שני כדי לדון בדוח השנתי ובתקציב");
const HINDI = pictureOf(
  "समिति सोमवार को वार्षिक रिपोर्ट और अगले वर्ष के बजट पर चर्चा करेगी",
  "noto-sans-devanagari/400Regular/NotoSansDevanagari_400Regular.ttf",
);

test.each([
  ["ru", "Комитет собирается в понедельник утром."],
  ["el", "Η επιτροπή συνεδριάζει τη Δευτέρα το πρωί."],
])("a scan in %s reaches its model as a transcript", async (from, text) => {
  const { report } = await translate(pictureOf(text), { from: undefined });
  expect(report).toMatchObject({ from, model: "m2m100", scans: "transcript" });
  // The tiny model's nonsense is flagged, which shows what it was given.
  expect(report.pages[0].findings.map(({ source }) => source)).toContain(text);
});

test.each([
  ["Hebrew, said to be so", HEBREW, "he", "scanned Hebrew cannot be read"],
  ["Hebrew", HEBREW, undefined, "not printed in Latin, Greek or Cyrillic letters"],
  ["Hindi", HINDI, undefined, "not printed in Latin, Greek or Cyrillic letters"],
])("a scan in %s is refused", async (_, picture, from, message) => {
  await expect(translate(picture, { from })).rejects.toMatchObject({
    kind: "unavailable",
    message: expect.stringContaining(message),
  });
});

test("Latin twins leave a Greek or Cyrillic word, and only such a word", () => {
  expect(["Георre", "Eλλάδα", "Moscow", "iPhoneом", "μm"].map(withoutTwins)).toEqual([
    "Георге",
    "Ελλάδα",
    "Moscow",
    "iPhoneом",
    "μm",
  ]);
});
