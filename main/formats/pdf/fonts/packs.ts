import { Failure } from "../../../../shared/errors.ts";
import { type Script, scriptOf } from "../../../../shared/languages.ts";
import { isInstalled, type Pack } from "../../../support/packs/pack.ts";
import { type Design, packageOf } from "./faces.ts";

/** A typeface, as one version of an npm package has it. */
interface Typeface {
  design: Design;
  version: string;
  /** The size of the package. */
  bytes: number;
  /** The SHA-256 of each of the two files that are taken from it. */
  regular: string;
  bold: string;
}

export interface FontPack extends Pack {
  script: Script;
  serif: Design;
  sans: Design;
}

export const fileOf = (design: Design, bold: boolean): string => `${design}_${bold ? "700Bold" : "400Regular"}.ttf`;

function pack(name: string, script: Script, serif: Typeface, sans: Typeface): FontPack {
  const sources = [serif, sans].map(({ design, version, bytes, regular, bold }) => {
    const files = { [fileOf(design, false)]: regular, [fileOf(design, true)]: bold };
    return { package: packageOf(design), version, bytes, files };
  });
  return { name, kind: "fonts", licence: "OFL-1.1", sources, script, serif: serif.design, sans: sans.design };
}

export const FONT_PACKS: FontPack[] = [
  pack(
    "fonts-zh",
    "Hans",
    {
      design: "NotoSerifSC",
      version: "0.4.3",
      bytes: 68_620_613,
      regular: "c358a69de3df5f423a8946a7b03e3126fb6ba116f1130a463455b4e39e1f0742",
      bold: "9c6a2ba736e4b499c84f65ce366bd3625c0401885fd3e585ace50fb738b96ff6",
    },
    {
      design: "NotoSansSC",
      version: "0.4.3",
      bytes: 56_954_252,
      regular: "d45f67f0a7c0ca3f256950777ce6a61cc7ce5f9696d02900cbbaac25f8aa7d16",
      bold: "9a38ae0ab28cd5a256f9ea8e00dedc688aac17f7915fcb000572990afa956b96",
    },
  ),
  pack(
    "fonts-zh-hant",
    "Hant",
    {
      design: "NotoSerifTC",
      version: "0.4.4",
      bytes: 47_054_838,
      regular: "b0acf9799d5dc656cdeff077d36b2ee9032b762e05b3f8a7b76c81dee4eec08c",
      bold: "98c207d0254a6b0b4b5611dd8d5bcc37af4482494477d43eba6b2409ed083140",
    },
    {
      design: "NotoSansTC",
      version: "0.4.3",
      bytes: 38_808_616,
      regular: "add35d53f70727657b4509531677c4e3712b67df3d54661efdee5d3a0c16d954",
      bold: "ed4ae6ed781e34d0beee896e9be5d835a938ac7adabbcc1b6b6904290006f372",
    },
  ),
  pack(
    "fonts-ja",
    "Jpan",
    {
      design: "NotoSerifJP",
      version: "0.4.3",
      bytes: 34_884_390,
      regular: "5a04846a0e23acefae825f2f459205036a166f5a63462019ce3492d07bd20e92",
      bold: "370341f60a5a33dff0dd66e9fb04ddb7523846d4800e4e2cd8fba0bf715d44ea",
    },
    {
      design: "NotoSansJP",
      version: "0.4.3",
      bytes: 28_996_407,
      regular: "d930d5d52d15231c283089760f84584272ad5e37e14607ba0d19c798e7a9caec",
      bold: "c5b7b9d6a6eb682b0d4e6bbb38509575fd2759a28f147daa74714d1359a7909e",
    },
  ),
  pack(
    "fonts-ko",
    "Kore",
    {
      design: "NotoSerifKR",
      version: "0.4.3",
      bytes: 43_133_888,
      regular: "c8c5922208f207214ce01791290621c28fda4ff788bd4dddc511aaebf61f4a74",
      bold: "a73b9f92a4f18ec965695d80653d3e2b760343bd8f8169682bc0c9d26cfaeffd",
    },
    {
      design: "NotoSansKR",
      version: "0.4.3",
      bytes: 27_602_552,
      regular: "8cbc9b353bb9ce848fd69bb6a507319dfacc659cf5fd643db5d88f3c4970e1dd",
      bold: "4ffa20c272ae6d689f7c8d34ff9c8039a326e9c334d9fc8852b2a7396227d077",
    },
  ),
];

export function packFor(locale: string): FontPack | undefined {
  const wanted = scriptOf(locale);
  return FONT_PACKS.find(({ script }) => script === wanted);
}

/** The pack that a target needs and that has yet to be added. */
export function missingFonts(locale: string): FontPack | undefined {
  const pack = packFor(locale);
  return pack && !isInstalled(pack) ? pack : undefined;
}

export function requireFonts(locale: string): void {
  const pack = missingFonts(locale);
  if (pack) throw new Failure("fontsMissing", { language: locale, pack: pack.name });
}
