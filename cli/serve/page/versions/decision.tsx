import type { ComponentChildren, VNode } from 'preact';
import type { Comparison } from '../../shown.ts';
import { useLive } from '../hooks/use-live.ts';
import { Bullets, Busy, Failure, Notice } from '../parts/notices.tsx';
import { ReportLink } from '../parts/report-link.tsx';
import { FigureTable } from '../parts/tables.tsx';
import { type Pinned, versionPath } from '../requests.ts';
import { ServeForm, Undo } from './serving.tsx';

/** A version as it stands now, beside the served one, with the means to serve it. */
export function Decision({ children, ...pinned }: Pinned & { children?: ComponentChildren }): VNode {
  const { answer, trouble } = useLive<Comparison>(versionPath(pinned, 'comparison'));
  if (!answer)
    return trouble ? <Failure title="The version cannot be shown" error={trouble} /> : <Busy text="Comparing" />;

  const { standing, served, replaced, figures, objections, changes } = answer;
  const isServed = served === pinned.version;
  return (
    <div class="stack">
      <div role="status">
        <Notice tone={standing.tone} title={standing.text}>
          <Bullets texts={objections} />
          <div class="actions">
            <ReportLink {...pinned} text="Open the report" />
            {isServed && <a href="#patient">Score a patient</a>}
            {isServed && <a href="#score">Score a file</a>}
            {replaced && <Undo {...pinned} replaced={replaced} />}
          </div>
        </Notice>
      </div>
      <FigureTable label="Versions side by side" {...figures} />
      <Bullets title="What would change" texts={changes} />
      {!isServed && children}
      {!isServed && <ServeForm {...pinned} replacing={served} />}
    </div>
  );
}
