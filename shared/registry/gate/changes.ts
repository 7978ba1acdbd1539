import type { Notice } from '../../results/summary.ts';
import type { Store } from '../../store/store.ts';
import { nameKey } from '../../table/words.ts';
import { eventRate, grouped, withInterval } from '../../text/figures.ts';
import { counted, quoted } from '../../text/messages.ts';
import { type KeptVersion, openVersion } from '../versions.ts';
import { callerBreaks } from './callers.ts';
import { fieldFinder, spellingFree } from './sameness.ts';

export interface VersionComparison {
  changes: Notice[];
  /** How callers would break. */
  warnings: Notice[];
}

/** Two kept versions side by side. Empty where there is no first, or nothing is left of it. */
export async function compareVersions(
  store: Store,
  name: string,
  from: string | null,
  to: string,
): Promise<VersionComparison> {
  const [before, now] = await Promise.all([from && openVersion(store, name, from), openVersion(store, name, to)]);
  if (!before || !now) return { changes: [], warnings: [] };
  return { changes: changesFrom(before, now), warnings: callerBreaks(before, now) };
}

/** What a caller or a clinician would notice if `next` took the place of `served`. */
export function changesFrom(served: KeptVersion, next: KeptVersion): Notice[] {
  if (served.version === next.version) {
    return [{ code: 'unchanged', message: `Version ${next.version} was being served already.` }];
  }
  const figure = (code: string, label: string, show: (version: KeptVersion) => string): Notice[] =>
    show(served) === show(next) ? [] : [{ code, message: `${label}: ${show(served)} before, ${show(next)} now.` }];
  const servedField = fieldFinder(served.fields);
  const fieldNames = ({ fields }: KeptVersion): string[] => fields.map(({ name }) => name);
  return [
    ...figure('version', 'Version', ({ version, file }) => (file ? `${version} (from ${quoted([file])})` : version)),
    ...figure('cohort', 'Events', ({ training }) => eventRate(training)),
    ...figure('auc', 'AUC', ({ metrics }) => withInterval(metrics.auc)),
    ...figure('threshold', 'Threshold', ({ threshold }) => threshold.toPrecision(3)),
    ...flagChange(served, next),
    ...listChange('fields', 'Fields', fieldNames(served), fieldNames(next)),
    ...next.fields.flatMap((field) => {
      const before = servedField(field.name);
      if (before?.kind !== 'category' || field.kind !== 'category') return [];
      return listChange('levels', `Levels of ${quoted([field.name])}`, before.levels, field.levels, spellingFree);
    }),
    ...listChange('selected', 'Selected columns', served.selected, next.selected),
  ];
}

/** Flags were counted when one of the two was offered in place of the other. */
function flagChange(served: KeptVersion, next: KeptVersion): Notice[] {
  const isForward = next.flags?.against === served.version;
  const flags = isForward ? next.flags : served.flags;
  if (!flags || (!isForward && flags.against !== next.version)) return [];
  const [gained, lost] = isForward ? [flags.gained, flags.lost] : [flags.lost, flags.gained];
  const share = `${grouped(gained + lost)} of ${counted(flags.patients, 'patient')}`;
  const message = `Flags: ${share} in the newer table would change flag; ${grouped(gained)} newly flagged, ${grouped(lost)} no longer.`;
  const notice = { code: 'flags', message, patients: flags.patients, gained, lost };
  return [notice];
}

function listChange(code: string, label: string, before: string[], now: string[], key = nameKey): Notice[] {
  const only = (these: string[], those: string[]): string[] => {
    const others = new Set(those.map((name) => key(name)));
    return these.filter((name) => !others.has(key(name)));
  };
  const parts = Object.entries({ added: only(now, before), dropped: only(before, now) })
    .filter(([, names]) => names.length > 0)
    .map(([verb, names]) => `${verb} ${quoted(names)}`);
  return parts.length > 0 ? [{ code, message: `${label}: ${parts.join('; ')}.` }] : [];
}
