import { BriefcaseBusiness } from "lucide-react";
import type { ReactNode } from "react";
import { CommandButton } from "../frame/command-button.tsx";
import { Select } from "../frame/settings-fields.tsx";
import { t } from "../messages.ts";
import { prefer } from "../state/session.ts";
import { currentProject, useStore } from "../state/store.ts";
import { projectOptions } from "./projects.ts";

/** Chooses the project that new documents and batches go into. */
export function ProjectField(): ReactNode {
  const projects = useStore((state) => state.projects);
  return (
    <>
      <Select
        label={t("project.label")}
        value={useStore(currentProject)}
        options={projectOptions({ projects })}
        onChange={(project) => prefer({ project })}
      />
      <CommandButton name="projects" icon={BriefcaseBusiness} />
    </>
  );
}
