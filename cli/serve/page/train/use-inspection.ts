import { useState } from 'preact/hooks';
import type { Choices, Inspection, InspectionRequest } from '../../shown.ts';
import { recall, remember } from '../hooks/use-remembered.ts';
import { type Task, useTask } from '../hooks/use-task.ts';
import { postFile } from '../requests.ts';

export interface Inspecting {
  file?: File;
  /** The user's latest, which the inspection may not have caught up with. */
  choices: Choices;
  task: Task<Inspection>;
  /** Resolves with the inspection, unless it failed or was overtaken. */
  open(file: File, request?: InspectionRequest): Promise<Inspection | undefined>;
  choose(choices: Choices): void;
  rename(name: string): void;
  /** Once the choices are saved with the model, their draft has done its job. */
  forgetDraft(): void;
}

const FIRST_LOOK: InspectionRequest = { choices: {}, recall: true };

/** A draft belongs to one file, so it comes back after a reload and never reaches another table. */
function draftKey({ name, size }: File): string {
  return `draft ${size} ${name}`;
}

function settled({ name, choices }: Inspection): InspectionRequest {
  return { name, choices, recall: false };
}

/** A file, the choices about it, and how the server reads it with them. `shown` is the model that the page shows. */
export function useInspection(shown: string): Inspecting {
  const [file, setFile] = useState<File>();
  const [asked, setAsked] = useState(FIRST_LOOK);
  const task = useTask<Inspection>();

  async function inspect(table: File, request: InspectionRequest): Promise<Inspection | undefined> {
    let inspection: Inspection | undefined;
    setAsked(request);
    await task.start(async (signal) => {
      inspection = await postFile<Inspection>('page/inspections', table, { ...request, shown }, signal);
      signal.throwIfAborted();
      setAsked(settled(inspection));
      return inspection;
    });
    return inspection;
  }

  async function edit(request: InspectionRequest): Promise<void> {
    const inspection = file && (await inspect(file, request));
    if (inspection) remember(draftKey(file), settled(inspection));
  }

  return {
    file,
    choices: asked.choices,
    task,
    open(table, request = recall<InspectionRequest>(draftKey(table)) ?? FIRST_LOOK) {
      setFile(table);
      task.clear();
      return inspect(table, request);
    },
    choose: (choices) => edit({ ...asked, choices }),
    rename: (name) => edit({ ...asked, name, recall: true }),
    forgetDraft: () => file && remember(draftKey(file), undefined),
  };
}
