import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Check, Choices, Refusable } from '../../shown.ts';
import { refreshAll } from '../hooks/use-live.ts';
import { useTask } from '../hooks/use-task.ts';
import { Button, Entry, Form } from '../parts/controls.tsx';
import { FindingCard } from '../parts/findings.tsx';
import { Arrival, Busy, Failure } from '../parts/notices.tsx';
import { type Pinned, postFile, versionPath } from '../requests.ts';
import { Decision } from '../versions/decision.tsx';
import { CheckResult } from './check-result.tsx';

/** Adjusts the version that was checked to the same file, and offers the result as a new version. */
export function Recalibration({ file, choices, ...pinned }: Pinned & { file: File; choices: Choices }): VNode {
  const [as, setAs] = useState<string>();
  const task = useTask<Refusable<Check>>();

  function recalibrate(chosen: Choices): void {
    const path = versionPath(pinned, 'recalibrate');
    task.clear();
    task.start((signal) => postFile<Check>(path, file, { choices: chosen, as }, signal).finally(refreshAll));
  }

  const { result } = task;
  return (
    <>
      <Form class="stack panel" onSubmit={() => recalibrate(choices)}>
        <h3>Adjust the risks to these patients</h3>
        <p>This makes a new version that ranks patients as before. The served one stays until you choose.</p>
        <div class="fields">
          <Entry
            label="Under another name"
            flag="as"
            hint="Optional, for another hospital"
            placeholder={pinned.name}
            value={as}
            onEnter={setAs}
          />
        </div>
        <div class="actions">
          <Button isOff={task.isBusy}>Recalibrate</Button>
          {task.isBusy && <Busy text="Recalibrating" />}
        </div>
        <Failure title="Not recalibrated" error={task.error} />
        {result && 'refusal' in result && (
          <FindingCard finding={result.refusal} tone="bad" title="Not recalibrated" onAnswer={recalibrate} />
        )}
      </Form>
      {result && 'verdict' in result && (
        <Arrival>
          <CheckResult check={result} />
          {result.made && <Decision {...result.made} />}
        </Arrival>
      )}
    </>
  );
}
