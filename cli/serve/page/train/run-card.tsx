import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { ShownRun } from '../../shown.ts';
import { refreshAll, useLive } from '../hooks/use-live.ts';
import { Button } from '../parts/controls.tsx';
import { Arrival, Bullets, Busy, Failure, Notice } from '../parts/notices.tsx';
import { Refusal } from '../requests.ts';
import { Decision } from '../versions/decision.tsx';

interface RunCardProps {
  id: string;
  onBack?(): void;
  /** What comes next, once the run is over. */
  children: ComponentChildren;
}

/** Shows only what the server has said of a run: silence is never taken for failure. */
export function RunCard({ id, onBack, children }: RunCardProps): VNode {
  const { answer: run, trouble } = useLive<ShownRun>(`page/runs/${id}`);
  useEffect(() => {
    if (run?.state === 'succeeded') refreshAll();
  }, [run?.state]);

  if (!run && trouble instanceof Refusal) {
    return (
      <>
        <Failure title="The last run cannot be shown" error={trouble} />
        {children}
      </>
    );
  }
  if (!run || run.state === 'running') {
    return (
      <Arrival key="running">
        <h3>{run ? `Training on ${run.file}` : 'Training'}</h3>
        <Busy text={run?.detail ?? 'Starting'} />
        <p class="quiet">The run goes on if you leave this page.</p>
      </Arrival>
    );
  }

  const { name, version, result } = run;
  return (
    <Arrival key="ended">
      {version && result ? (
        <>
          <Decision name={name} version={version} />
          <Bullets title="What the run found" texts={result.findings} />
        </>
      ) : (
        <Notice tone="bad" title="Not trained">
          <p>{run.detail}</p>
        </Notice>
      )}
      {onBack && (
        <div class="actions">
          <Button isPlain onPress={onBack}>
            Change the choices
          </Button>
        </div>
      )}
      {children}
    </Arrival>
  );
}
