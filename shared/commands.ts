/**
 * Everything that the window can be told to do, from its menus or the keyboard. `$mod` is Ctrl, or Cmd on a Mac.
 * Their names are in the message catalogues.
 */
export const COMMANDS = {
  open: { menu: "File", keys: "$mod+o" },
  batch: { menu: "File" },
  projects: { menu: "File" },
  align: { menu: "File" },
  analyse: { menu: "File" },
  models: { menu: "File" },
  settings: { menu: "File" },
  exportPdf: { menu: "File", keys: "$mod+s", starts: true },
  exportWord: { menu: "File" },
  exportSide: { menu: "File" },
  exportAlternate: { menu: "File" },
  exportTable: { menu: "File" },
  exportXliff: { menu: "File" },
  exportTmx: { menu: "File" },
  import: { menu: "File", keys: "$mod+i", starts: true },
  close: { menu: "File", keys: "$mod+Shift+x", starts: true },
  forget: { menu: "File" },

  undo: { menu: "Edit", keys: "$mod+z" },
  redo: { menu: "Edit", keys: "$mod+Shift+z" },
  find: { menu: "Edit", keys: "$mod+f", starts: true },
  concordance: { menu: "Edit", keys: "$mod+k" },
  addTerm: { menu: "Edit", keys: "$mod+e" },
  recurringTerms: { menu: "Edit" },
  glossary: { menu: "Edit", keys: "$mod+Shift+e" },

  confirm: { menu: "Segment", keys: "$mod+Enter" },
  applyToRepeats: { menu: "Segment", keys: "$mod+Alt+Enter" },
  copySource: { menu: "Segment", keys: "$mod+Shift+s", starts: true },
  insertTag: { menu: "Segment", keys: "F9" },
  alternatives: { menu: "Segment", keys: "F4" },
  respell: { menu: "Segment", keys: "F7" },
  revert: { menu: "Segment", keys: "$mod+Shift+l" },
  keep: { menu: "Segment", keys: "$mod+u" },
  split: { menu: "Segment", keys: "$mod+Shift+d", starts: true },
  merge: { menu: "Segment", keys: "$mod+j" },
  transcribe: { menu: "Segment", keys: "F2" },
  comment: { menu: "Segment", keys: "$mod+Shift+u" },

  approve: { menu: "Page", keys: "$mod+Shift+Enter" },
  resize: { menu: "Page", keys: "$mod+b", starts: true },
  markRegion: { menu: "Page", keys: "$mod+Shift+f" },
  removeRegion: { menu: "Page" },
  pause: { menu: "Page", keys: "$mod+.", starts: true },

  next: { menu: "Go", keys: "Alt+ArrowDown" },
  previous: { menu: "Go", keys: "Alt+ArrowUp" },
  nextOpen: { menu: "Go", keys: "$mod+g" },
  nextFlagged: { menu: "Go", keys: "F8" },
  nextPage: { menu: "Go", keys: "Alt+PageDown", starts: true },
  previousPage: { menu: "Go", keys: "Alt+PageUp" },
  goToPage: { menu: "Go", keys: "$mod+p" },

  zoomIn: { menu: "View", keys: "$mod+=" },
  zoomOut: { menu: "View", keys: "$mod+-" },
  zoomFit: { menu: "View", keys: "$mod+0" },
  report: { menu: "View", keys: "$mod+Shift+y", starts: true },
  theme: { menu: "View", starts: true },

  shortcuts: { menu: "Help", keys: "F1" },
} as const satisfies Record<string, CommandSpec>;

export interface CommandSpec {
  menu: "File" | "Edit" | "Segment" | "Page" | "Go" | "View" | "Help";
  keys?: string;
  /** Whether a separator comes before it in its menu. */
  starts?: boolean;
}

export type CommandName = keyof typeof COMMANDS;

/** The commands by menu, each with the keys that the user has given it. */
export function menusOf(
  chosen: Record<string, string> = {},
): Map<CommandSpec["menu"], (CommandSpec & { name: CommandName })[]> {
  const all = Object.entries<CommandSpec>(COMMANDS).map(([name, spec]) => ({
    ...spec,
    name: name as CommandName,
    keys: chosen[name] ?? spec.keys,
  }));
  return Map.groupBy(all, ({ menu }) => menu);
}
