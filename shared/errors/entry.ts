export const EXIT_CODES = {
  partial: 1,
  usage: 2,
  unreadable: 3,
  password: 4,
  unavailable: 5,
  unwritable: 6,
  limit: 7,
  bug: 70,
  interrupted: 130,
} as const;

export type FailureKind = keyof typeof EXIT_CODES;

export const WINDOW_LANGUAGES = ["en", "de", "fr"] as const;

export type WindowLanguage = (typeof WINDOW_LANGUAGES)[number];

/**
 * An error's wordings begin in lower case and have no full stop, so that one can be the cause of another. `{name}`
 * stands for a parameter, and `{name:type}` for one of the types in `ParameterTypes`.
 *
 * `en`, `de` and `fr` are for the window: they name no option, command, library or system code. `terminal` is needed
 * only where the terminal says something other than `en`, and stands alone in errors that no window can meet.
 */
export type Entry = {
  /** Decides the exit code. An entry that is only ever the cause of another has none. */
  kind?: FailureKind;
  /** Whether the kind of the parameter `cause` wins, if that has one. */
  takesKindOfCause?: true;
} & (
  | ({ terminal?: string } & Record<WindowLanguage, string>)
  | ({ terminal: string } & { [L in WindowLanguage]?: never })
);

export type Catalogue = Record<string, Entry>;

export interface ParameterTypes {
  /** With its thousands grouped. */
  number: number;
  bytes: number;
  /** A language tag, shown as the language's name. */
  language: string;
  /** Whatever was thrown. */
  error: unknown;
}

type Placeholders<Wording> = Wording extends `${string}{${infer Inside}}${infer Rest}`
  ? Inside | Placeholders<Rest>
  : never;

export type ParametersOf<Wordings> = {
  [Inside in Placeholders<Wordings[keyof Wordings]> as Inside extends `${infer Name}:${string}`
    ? Name
    : Inside]: Inside extends `${string}:${infer Type}` ? ParameterTypes[Type & keyof ParameterTypes] : string | number;
};
