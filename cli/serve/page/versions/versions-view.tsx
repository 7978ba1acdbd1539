import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Overview, ShownChoice, ShownRun, ShownVersion } from '../../shown.ts';
import { Button } from '../parts/controls.tsx';
import { Tag } from '../parts/notices.tsx';
import { ReportLink } from '../parts/report-link.tsx';
import { type ListedRow, Listing, Time } from '../parts/tables.tsx';
import { Decision } from './decision.tsx';
import { FlagChanges } from './flag-changes.tsx';
import { Undo } from './serving.tsx';

function choiceRow({ number, at, version, by, reason, overruled }: ShownChoice): ListedRow {
  const why = (
    <>
      {reason}
      <small>{overruled}</small>
    </>
  );
  return { key: number, cells: [<Time key="at" iso={at} />, <code key="version">{version}</code>, by, why] };
}

function runRow({ id, file, startedAt, standing, detail, version }: ShownRun): ListedRow {
  const state = (
    <>
      <Tag {...standing} />
      <small>{detail}</small>
    </>
  );
  const made = version ? <code>{version}</code> : 'None';
  return { key: id, cells: [<Time key="at" iso={startedAt} />, file, state, made] };
}

export function VersionsView({ overview }: { overview: Overview }): VNode {
  const { name, served, versions, log, runs } = overview;
  const [chosen, setChosen] = useState<string>();
  const history = useRef<HTMLHeadingElement>(null);

  function versionRow({ version, isServed, standing, file, uploadedAt, cohort, auc }: ShownVersion): ListedRow {
    const identity = (
      <>
        <code>{version}</code> <Tag {...standing} />
      </>
    );
    const origin = (
      <>
        {file}
        <small>
          <Time iso={uploadedAt} />
        </small>
      </>
    );
    const actions = (
      <div class="actions">
        <ReportLink name={name} version={version} />
        {!isServed && (
          <Button isPlain name={`Review version ${version}`} onPress={() => setChosen(version)}>
            Review
          </Button>
        )}
      </div>
    );
    return { key: version, cells: [identity, origin, cohort, auc, actions] };
  }

  return (
    <>
      <p class="quiet">Review a version to see it beside the served one, and to serve it in its place.</p>
      <Listing
        label="Versions"
        headings={['Version', 'From', 'Events in training', 'AUC (95% interval)', 'Actions']}
        rows={versions.map(versionRow)}
      />
      {chosen && (
        <Decision key={chosen} isAwaited name={name} version={chosen}>
          {served && <FlagChanges key={served.version} name={name} version={chosen} served={served.version} />}
        </Decision>
      )}
      <div class="heading-row">
        <h3 ref={history} tabIndex={-1}>
          What has been served
        </h3>
        {served?.replaced && chosen !== served.version && (
          <Undo
            name={name}
            version={served.version}
            replaced={served.replaced}
            onDone={() => history.current?.focus()}
          />
        )}
      </div>
      <Listing label="History" headings={['When', 'Version', 'Who', 'Why']} rows={log.map(choiceRow)} />
      <h3>Runs</h3>
      <Listing label="Runs" headings={['Started', 'File', 'State', 'Version']} rows={runs.map(runRow)} />
    </>
  );
}
