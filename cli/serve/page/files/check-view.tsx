import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Check, CheckPlan, Choices, Refusable } from '../../shown.ts';
import { useTask } from '../hooks/use-task.ts';
import { CompetingTicks, EncodingPick, OutcomePicks, RolePick } from '../parts/choosing.tsx';
import { Button } from '../parts/controls.tsx';
import { FileDrop } from '../parts/file-drop.tsx';
import { FindingCard } from '../parts/findings.tsx';
import { Arrival, Busy, Failure } from '../parts/notices.tsx';
import { type Pinned, postFile, versionPath } from '../requests.ts';
import type { ViewProps } from '../views.tsx';
import { CheckResult } from './check-result.tsx';
import { Recalibration } from './recalibration.tsx';

const KINDS = {
  validate: ['Validate', 'How well did it predict what happened to these patients? It needs their outcomes.'],
  monitor: ['Monitor', 'Are these patients like those that it learned from? It needs no outcomes.'],
};
type Kind = keyof typeof KINDS;

/** What a check was asked, which stays true of its result when another version comes to be served. */
interface Checked {
  kind: Kind;
  pinned: Pinned;
  answer: Refusable<Check>;
}

export function CheckView({ name, version, overview }: Pinned & ViewProps): VNode {
  const [file, setFile] = useState<File>();
  const [choices, setChoices] = useState<Choices>({});
  const planning = useTask<CheckPlan>();
  const checking = useTask<Checked>();
  const pinned = { name, version };

  function open(table: File, encoding?: string): void {
    setFile(table);
    setChoices({ encoding });
    checking.clear();
    planning.clear();
    planning.start(async (signal) => {
      const plan = await postFile<CheckPlan>(versionPath(pinned, 'plan'), table, { choices: { encoding } }, signal);
      setChoices(plan.choices);
      return plan;
    });
  }

  function onChange(change: Choices): void {
    setChoices({ ...choices, ...change });
    checking.clear();
  }

  function check(kind: Kind, chosen: Choices): void {
    setChoices(chosen);
    checking.clear();
    checking.start(async (signal) => {
      const answer = await postFile<Check>(versionPath(pinned, kind), file as File, { choices: chosen }, signal);
      return { kind, pinned, answer };
    });
  }

  const plan = planning.result;
  const choosing = { columns: plan?.columns ?? [], choices, onChange };
  const { kind, answer, pinned: checked = pinned } = checking.result ?? {};
  return (
    <>
      <FileDrop label="Drop a file of other or more recent patients here. It is not kept" file={file} onFile={open} />
      {planning.isBusy && <Busy text="Reading the file" />}
      <Failure title="The file cannot be read" error={planning.error} />
      {file && !planning.isBusy && (
        <div class="fields">
          {plan && <OutcomePicks {...choosing} none="None" />}
          {plan?.hasFollowUp && <RolePick part="time" {...choosing} />}
          {plan && <RolePick part="date" {...choosing} />}
          {plan && <RolePick part="baseline" {...choosing} />}
          <EncodingPick choices={choices} onChange={({ encoding }) => open(file, encoding)} />
        </div>
      )}
      {plan?.hasFollowUp && <CompetingTicks {...choosing} />}
      {plan && (
        <div class="halves even">
          {Object.entries(KINDS).map(([each, [verb, purpose]]) => (
            <div key={each} class="panel offer">
              <Button isOff={checking.isBusy} onPress={() => check(each as Kind, choices)}>
                {verb}
              </Button>
              <p>{purpose}</p>
            </div>
          ))}
        </div>
      )}
      {checking.isBusy && <Busy text="Checking" />}
      <Failure title="Not checked" error={checking.error} />
      {file && kind && answer && (
        <Arrival>
          {'refusal' in answer ? (
            <FindingCard
              finding={answer.refusal}
              tone="bad"
              title="Not checked"
              onAnswer={(next) => check(kind, next)}
            />
          ) : (
            <>
              <CheckResult check={answer} />
              {answer.canRecalibrate && overview.source !== 'file' && (
                <Recalibration {...checked} {...{ file, choices }} />
              )}
            </>
          )}
        </Arrival>
      )}
    </>
  );
}
