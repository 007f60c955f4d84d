import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { interline } from "../support/cli.ts";
import { scratch } from "../support/engine.ts";
import { lines } from "../support/fixtures.ts";
import { lacks, SWIFTSHADER } from "../support/needs.ts";
import { imageOf } from "../support/scans.ts";

const file = scratch();
const env = { VK_ICD_FILENAMES: SWIFTSHADER, INTERLINE_HOME: file("home") };

describe.skipIf(lacks("a software GPU"))("on a software adapter", () => {
  test("auto stays on the CPU", () => {
    const { stderr, stdout } = interline(["text", "--from", "de", "--to", "en"], { env, input: "Guten Morgen." });
    expect(stderr).toContain("on the CPU");
    expect(stdout).toBe("Good morning.\n");
  });

  test("reader, bridge and translator give the CPU's translations", async () => {
    const image = await imageOf(lines(["Guten Morgen.", "Der Hund schläft."], 10, 40, { leading: 28 }), 150, [110, 60]);
    const input = file("in.png", await image.png().toBuffer());
    const [onCpu, onGpu] = ["cpu", "gpu"].map((device) => {
      const text = file(`${device}.txt`);
      const { stderr } = interline(
        [
          "translate",
          input,
          "-o",
          file(`${device}.pdf`),
          "--from",
          "de",
          "--to",
          "en",
          "--device",
          device,
          "--text",
          text,
        ],
        { env },
      );
      expect(stderr).toContain(`on the ${device.toUpperCase()}`);
      return readFileSync(text, "utf8");
    });
    expect(onCpu).toMatch(/^Good morning\.\nThe dog (sleeps|is sleeping)\.\n$/);
    expect(onGpu).toBe(onCpu);
  });
});

test.skipIf(lacks("Linux"))("--device gpu without an adapter is refused", () => {
  const { status, stderr } = interline(["text", "--to", "en", "--device", "gpu"], {
    env: { VK_ICD_FILENAMES: file("none.json") },
    input: "Hallo",
  });
  expect([status, stderr]).toEqual([5, "interline: no working GPU was found; use --device cpu\n"]);
});
