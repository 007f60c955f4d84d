import type { INumberingOptions, LevelFormat } from "docx";

type Format = (typeof LevelFormat)[keyof typeof LevelFormat];

interface Numbering {
  format: Format;
  /** With % where the number goes. */
  template: string;
  value: number;
}

const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const NUMBER = /^(?<before>\W*(?:\d+\.)*?)(?<number>[1-9]\d{0,3}|[a-z]|[ivx]{2,5})(?<after>\W*)$/i;

/** The ways in which a marker can be read. An "i" may be a letter or a numeral. */
function readingsOf(marker: string): Numbering[] {
  const { before, number, after } = NUMBER.exec(marker.replaceAll("%", ""))?.groups ?? {};
  if (!number) return [{ format: "bullet", template: marker.replaceAll("%", ""), value: 0 }];
  const template = `${before}%${after}`;
  if (/\d/.test(number)) return [{ format: "decimal", template, value: Number(number) }];
  const lower = number.toLowerCase();
  const size = lower === number ? "lower" : "upper";
  const readings: Numbering[] = [
    { format: `${size}Letter`, template, value: lower.length === 1 ? lower.charCodeAt(0) - 96 : 0 },
    { format: `${size}Roman`, template, value: ROMAN.indexOf(lower) + 1 },
  ];
  const possible = readings.filter(({ value }) => value > 0).sort((a, b) => a.value - b.value);
  return possible.length > 0 ? possible : [{ format: "bullet", template: marker, value: 0 }];
}

/** Makes Word's own lists of the markers, so that it numbers them anew when an item is added. */
export class Lists {
  readonly config: INumberingOptions["config"][number][] = [];
  /** The list that each kind of marker last belonged to, and how far it has counted. */
  readonly #open = new Map<string, { reference: string; value: number }>();

  /** `depth` counts from 0. */
  itemOf(marker: string, depth: number): { reference: string; level: number } {
    const level = Math.min(depth, 8);
    const keyOf = ({ format, template }: Numbering): string => `${level} ${format} ${template}`;
    const readings = readingsOf(marker);
    const goesOn = (one: Numbering): boolean => this.#open.get(keyOf(one))?.value === Math.max(0, one.value - 1);
    const reading = readings.find(goesOn) ?? readings[0];
    const reference = (goesOn(reading) && this.#open.get(keyOf(reading))?.reference) || this.#start(reading, level);
    this.#open.set(keyOf(reading), { reference, value: reading.value });
    return { reference, level };
  }

  #start({ format, template, value }: Numbering, level: number): string {
    const reference = `list${this.config.length}x`;
    const levels = Array.from({ length: level + 1 }, (_, own) => ({
      level: own,
      format,
      text: template.replace("%", `%${own + 1}`),
      start: Math.max(1, value),
    }));
    this.config.push({ reference, levels });
    return reference;
  }
}
