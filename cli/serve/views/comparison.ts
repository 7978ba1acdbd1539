import type { ListedVersion } from '../../../shared/registry/catalogue.ts';
import { callerBreaks } from '../../../shared/registry/gate/callers.ts';
import { changesFrom } from '../../../shared/registry/gate/changes.ts';
import { metricRows } from '../../../shared/report/monitoring/metric-rows.ts';
import { predicted } from '../../../shared/report/wording.ts';
import { eventRate, shortPercent } from '../../../shared/text/figures.ts';
import type { Comparison, Standing } from '../shown.ts';
import { labelOf } from './form.ts';
import { faultsOf, replacedVersion } from './versions.ts';

type Row = [label: string, show: (version: ListedVersion) => string];

/** The changes that the table shows already. */
const TABULATED = ['version', 'cohort', 'auc', 'threshold'];

/** Beyond this they are counted, and only those that differ are named, among the changes. */
const MAX_FIELDS_NAMED = 15;

const HELD_OUT = 'The figures are of patients who were held out. The report explains each.';
const OWN_TABLES =
  'Each version was measured on the table that it was made from, so other patients can make a difference too.';

const ROWS: Row[] = [
  ['Made from', ({ file, parent }) => (parent ? `${parent}, recalibrated on ${file}` : file)],
  ['Risk of', ({ outcome }) => predicted(outcome)],
  ['Events in training', ({ training }) => eventRate(training)],
  ['Threshold', ({ threshold }) => shortPercent(threshold)],
  [
    'Fields',
    ({ fields }) => (fields.length > MAX_FIELDS_NAMED ? String(fields.length) : fields.map(labelOf).join(', ')),
  ],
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
  const held = faultsOf(chosen).filter(({ code }) => code !== 'breaks-callers');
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
    note: other ? `${HELD_OUT} ${OWN_TABLES}` : HELD_OUT,
    objections,
    changes: changes.map(({ message }) => message),
  };
}
