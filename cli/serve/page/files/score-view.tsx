import type { VNode } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import type { Choices, Refusable, ScoredFile } from '../../shown.ts';
import { useTask } from '../hooks/use-task.ts';
import { EncodingPick } from '../parts/choosing.tsx';
import { FileDrop } from '../parts/file-drop.tsx';
import { FindingCard } from '../parts/findings.tsx';
import { Arrival, Bullets, Busy, Failure, Notice } from '../parts/notices.tsx';
import { Facts, Listing } from '../parts/tables.tsx';
import { type Pinned, sendFile, versionPath } from '../requests.ts';

function Scores({ scored, csv }: { scored: ScoredFile; csv: Blob }): VNode {
  const { standing, fileName, facts, notices, failures } = scored;
  const address = useMemo(() => URL.createObjectURL(csv.slice(0, csv.size, 'text/csv')), [csv]);
  useEffect(() => () => URL.revokeObjectURL(address), [address]);
  return (
    <Arrival>
      <Notice tone={standing.tone} title={standing.text}>
        <div class="actions">
          <a class="button" href={address} download={fileName}>
            Download the risks
          </a>
        </div>
      </Notice>
      <Facts facts={facts} />
      <Bullets title="Take care" texts={notices} />
      {failures && (
        <>
          <h3>Rows that could not be scored</h3>
          <p class="quiet">{failures.caption}</p>
          <Listing
            label="Rows that could not be scored"
            headings={failures.headings}
            rows={failures.rows.map((cells) => ({ key: cells[0], cells }))}
          />
        </>
      )}
    </Arrival>
  );
}

export function ScoreView({ name, version }: Pinned): VNode {
  const [asked, setAsked] = useState<{ file: File; choices: Choices }>();
  const task = useTask<{ answer: Refusable<ScoredFile>; file: Blob }>();

  function score(file: File, choices: Choices = {}): void {
    setAsked({ file, choices });
    task.clear();
    task.start((signal) => sendFile(versionPath({ name, version }, 'scores'), file, { choices }, signal));
  }

  const { answer, file: csv } = task.result ?? {};
  const again = (choices: Choices): void => asked && score(asked.file, choices);
  return (
    <>
      <FileDrop
        label="Drop a file of patients here to get a risk for each. It needs no outcome, and is not kept"
        file={asked?.file}
        onFile={score}
      />
      {task.isBusy && <Busy text="Scoring" />}
      <Failure title="Not scored" error={task.error} />
      {asked && answer && 'refusal' in answer && (
        <Arrival>
          <FindingCard finding={answer.refusal} tone="bad" title="Not scored" onAnswer={again} />
          <div class="fields">
            <EncodingPick choices={asked.choices} onChange={(change) => again({ ...asked.choices, ...change })} />
          </div>
        </Arrival>
      )}
      {answer && csv && 'facts' in answer && <Scores scored={answer} csv={csv} />}
    </>
  );
}
