import type { ChangeObject } from "diff";
import { createElement, Fragment, type ReactNode } from "react";

export const differences = (parts: ChangeObject<string>[]): ReactNode =>
  createElement(
    Fragment,
    null,
    ...parts.map(({ added, removed, value }) =>
      added || removed ? createElement(added ? "ins" : "del", null, value) : value,
    ),
  );
