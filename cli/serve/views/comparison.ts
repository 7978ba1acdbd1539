import type { ListedVersion } from '../../../shared/registry/catalogue.ts';
import { callerBreaks } from '../../../shared/registry/gate/callers.ts';
import { changesFrom } from '../../../shared/registry/gate/changes.ts';
import { metricRows } from '../../../shared/report/monitoring/metric-rows.ts';
import { predicted } from '../../../shared/report/wording.ts';
import { eventRate, shortPercent } from '../../../shared/text/figures.ts';
import { listed } from '../../../shared/text/messages.ts';
import type { Comparison, Standing } from '../shown.ts';
import { labelOf } from './form.ts';
import { replacedVersion } from './versions.ts';

type Row = [label: string, show: (version: ListedVersion) => string];

/** The changes that the table shows already. */
const TABULATED = ['version', 'cohort', 'auc', 'threshold'];

const ROWS: Row[] = [
  ['Made from', ({ file, parent }) => (parent ? `${parent}, recalibrated on ${file}` : file)],
  ['Risk of', ({ outcome }) => predicted(outcome)],
  ['Events', ({ training }) => eventRate(training)],
  ['Flags a risk from', ({ threshold }) => shortPercent(threshold)],
  ['Fields', ({ fields }) => `${fields.length}: ${listed(fields.map(labelOf))}`],
];

function standingOf({ name, version, state }: ListedVersion, objections: string[]): Standing {
  const subject = `Version ${version} of "${name}"`;
  if (state === 'served') return { tone: 'good', text: `${subject} is now served` };
  const tone = objections.length > 0 ? 'warn' : 'plain';
  if (state === 'previously-served') return { tone, text: `${subject} was served earlier, and is not now` };
  return { tone, text: objections.length > 0 ? `${subject} was held back` : `${subject} is ready, and waits for you` };
}

export function showComparison(chosen: ListedVersion, versions: ListedVersion[]): Comparison {
  const served = versions.find(({ state }) => state === 'served');
  const other = served === chosen ? undefined : served;
  // The gate may have compared it with a version that is no longer served.
  const held = chosen.heldBack.filter(({ code }) => code !== 'manual' && code !== 'breaks-callers');
  const objections = [...held, ...(other ? callerBreaks(other, chosen) : [])].map(({ message }) => message);
  const changes = other ? changesFrom(other, chosen).filter(({ code }) => !TABULATED.includes(code)) : [];
  const columns = other ? [other, chosen] : [chosen];
  const headingOf = (each: ListedVersion): string => `${each === served ? 'Served' : 'This one'}: ${each.version}`;
  const [headings, ...figures] = metricRows(Object.fromEntries(columns.map((each) => [headingOf(each), each.metrics])));
  return {
    standing: standingOf(chosen, objections),
    served: served?.version ?? null,
    replaced: served === chosen ? replacedVersion(versions.flatMap(({ log }) => log)) : undefined,
    figures: { headings, rows: [...ROWS.map(([label, show]) => [label, ...columns.map(show)]), ...figures] },
    objections,
    changes: changes.map(({ message }) => message),
  };
}
