import type { ComponentChildren, VNode } from 'preact';
import type { Choices } from '../../shown.ts';
import { EncodingPick } from '../parts/choosing.tsx';
import { Busy, Failure } from '../parts/notices.tsx';
import { ColumnList } from './column-list.tsx';
import { MainChoices } from './main-choices.tsx';
import { ModelName } from './model-name.tsx';
import { MoreChoices } from './more-choices.tsx';
import { Reading } from './reading.tsx';
import type { Inspecting } from './use-inspection.ts';

interface SetupProps {
  inspecting: Inspecting;
  names: string[];
  /** What can be done once the file is read. */
  children: ComponentChildren;
}

/** The choices about a file, beside what they lead to. */
export function Setup({ inspecting, names, children }: SetupProps): VNode {
  const { choices, choose, rename, task } = inspecting;
  const inspection = task.result;
  const onChange = (change: Choices): void => choose({ ...choices, ...change });

  if (!inspection) {
    if (task.isBusy) return <Busy text="Reading the file" />;
    return (
      <>
        <Failure title="The file cannot be read" error={task.error} />
        <div class="fields">
          <EncodingPick {...{ choices, onChange }} />
        </div>
      </>
    );
  }

  const { columns } = inspection;
  return (
    <>
      <div class="halves">
        <div class="stack">
          <h3>What to predict</h3>
          <MainChoices {...{ columns, choices, onChange }} read={inspection.outcome} />
          <ModelName inspection={inspection} names={names} onName={rename} />
          <MoreChoices {...{ columns, choices, onChange }} />
        </div>
        <div class="stack panel" aria-busy={task.isBusy}>
          <Reading inspection={inspection} isStale={task.isBusy} onAnswer={choose} onName={rename} />
          <Failure title="These choices cannot be used" error={task.error} />
          {children}
        </div>
      </div>
      <ColumnList {...{ columns, choices, onChange }} />
    </>
  );
}
