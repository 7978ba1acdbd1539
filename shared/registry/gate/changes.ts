import type { Notice } from '../../results/summary.ts';
import { nameKey } from '../../table/words.ts';
import { eventRate, withInterval } from '../../text/figures.ts';
import { quoted } from '../../text/messages.ts';
import type { VersionRecord } from '../versions.ts';
import { fieldFinder, spellingFree } from './sameness.ts';

/** What a caller or a clinician would notice if `next` took the place of `served`. */
export function changesFrom(served: VersionRecord, next: VersionRecord): Notice[] {
  if (served.version === next.version) {
    return [{ code: 'unchanged', message: `Version ${next.version} was being served already.` }];
  }
  const figure = (code: string, label: string, show: (version: VersionRecord) => string): Notice[] =>
    show(served) === show(next) ? [] : [{ code, message: `${label}: ${show(served)} before, ${show(next)} now.` }];
  const servedField = fieldFinder(served.fields);
  const fieldNames = ({ fields }: VersionRecord): string[] => fields.map(({ name }) => name);
  return [
    ...figure('version', 'Version', ({ version, file }) => `${version} (from ${quoted([file])})`),
    ...figure('cohort', 'Events', ({ training }) => eventRate(training)),
    ...figure('auc', 'AUC', ({ metrics }) => withInterval(metrics.auc)),
    ...figure('threshold', 'Threshold', ({ threshold }) => threshold.toPrecision(3)),
    ...listChange('fields', 'Fields', fieldNames(served), fieldNames(next)),
    ...next.fields.flatMap((field) => {
      const before = servedField(field.name);
      if (before?.kind !== 'category' || field.kind !== 'category') return [];
      return listChange('levels', `Levels of ${quoted([field.name])}`, before.levels, field.levels, spellingFree);
    }),
    ...listChange('selected', 'Selected columns', served.selected, next.selected),
  ];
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
