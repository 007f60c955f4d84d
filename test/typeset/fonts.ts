import { packFor } from "../../main/formats/pdf/fonts/packs.ts";
import { usePack } from "../support/packs.ts";

export const useJapaneseFonts = () => usePack(packFor("ja"));
