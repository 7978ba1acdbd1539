import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Comparison } from '../../shown.ts';
import { useLive } from '../hooks/use-live.ts';
import { drawAttention } from '../parts/attention.ts';
import { Bullets, Busy, Failure, Notice } from '../parts/notices.tsx';
import { ReportLink } from '../parts/report-link.tsx';
import { FigureTable } from '../parts/tables.tsx';
import { type Pinned, versionPath } from '../requests.ts';
import { ServeForm, Undo } from './serving.tsx';

interface DecisionProps extends Pinned {
  /** Whether it is all that the user has just asked for. */
  isAwaited?: boolean;
  children?: ComponentChildren;
}

/** A version as it stands now, beside the served one, with the means to serve it. */
export function Decision({ isAwaited, children, ...pinned }: DecisionProps): VNode {
  const { answer, trouble } = useLive<Comparison>(versionPath(pinned, 'comparison'));
  const status = useRef<HTMLDivElement>(null);
  // The button that was pressed goes, so the focus moves to what it did.
  const onDone = (): void => drawAttention(status.current);
  useEffect(() => {
    if (isAwaited) drawAttention(status.current);
  }, [answer === undefined]);

  if (!answer)
    return trouble ? <Failure title="The version cannot be shown" error={trouble} /> : <Busy text="Comparing" />;

  const { standing, served, replaced, figures, note, objections, changes } = answer;
  const isServed = served === pinned.version;
  return (
    <div class="stack">
      <div ref={status} role="status" tabIndex={-1}>
        <Notice tone={standing.tone} title={standing.text}>
          <Bullets texts={objections} />
          <div class="actions">
            <ReportLink {...pinned} text="Open the report" />
            {isServed && <a href={`?model=${pinned.name}#patient`}>Score a patient</a>}
            {isServed && <a href={`?model=${pinned.name}#score`}>Score a file</a>}
            {replaced && <Undo {...pinned} replaced={replaced} onDone={onDone} />}
          </div>
        </Notice>
      </div>
      <FigureTable label="Versions side by side" {...figures} />
      <p class="quiet">{note}</p>
      <Bullets title="What would change" texts={changes} />
      {!isServed && children}
      {!isServed && <ServeForm {...pinned} replacing={served} onDone={onDone} />}
    </div>
  );
}
