import type { ListedVersion } from '../../../shared/registry/catalogue.ts';
import type { LogEntry } from '../../../shared/registry/served.ts';
import type { VersionFacts } from '../../../shared/registry/versions.ts';
import { predicted } from '../../../shared/report/wording.ts';
import { eventRate, withInterval } from '../../../shared/text/figures.ts';
import { counted } from '../../../shared/text/messages.ts';
import type { ShownChoice, ShownVersion, Standing } from '../shown.ts';

const STANDINGS: Record<ListedVersion['state'], Standing> = {
  served: { tone: 'good', text: 'Served' },
  'previously-served': { tone: 'plain', text: 'Served earlier' },
  'held-back': { tone: 'warn', text: 'Held back' },
};

/** Every look at a bucket is paid for. */
export function refreshMsOf({ isFolder }: { isFolder: boolean }): number {
  return isFolder ? 2000 : 10_000;
}

export function aboutVersion(name: string, { version, outcome, training, metrics }: VersionFacts): string {
  const learned = `learned from ${counted(training.rows, 'row')}, with a held-out AUC of ${withInterval(metrics.auc)}`;
  return `"${name}" gives the risk of ${predicted(outcome)}. Version ${version} ${learned}.`;
}

export function showVersion({ version, state, file, uploadedAt, training, metrics }: ListedVersion): ShownVersion {
  const figures = { cohort: eventRate(training), auc: withInterval(metrics.auc) };
  return { version, isServed: state === 'served', standing: STANDINGS[state], file, uploadedAt, ...figures };
}

export function showChoice({ number, version, at, by, reason, overridden }: LogEntry): ShownChoice {
  const overruled = overridden.length > 0 ? `Overrode the gate: ${overridden.join(', ')}` : undefined;
  return { number, version, at, by: by ?? 'Not recorded', reason: reason ?? 'None given', overruled };
}

/** What was served before the version that is served now. */
export function replacedVersion(log: LogEntry[]): string | undefined {
  const newestFirst = log.toSorted((a, b) => b.number - a.number);
  return newestFirst.find(({ version }) => version !== newestFirst[0].version)?.version;
}
