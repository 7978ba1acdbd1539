import type { ListedVersion } from '../../../shared/registry/catalogue.ts';
import type { LogEntry } from '../../../shared/registry/served.ts';
import type { VersionFacts } from '../../../shared/registry/versions.ts';
import { predicted } from '../../../shared/report/wording.ts';
import type { Notice } from '../../../shared/results/summary.ts';
import { eventRate, withInterval } from '../../../shared/text/figures.ts';
import { counted } from '../../../shared/text/messages.ts';
import type { ShownChoice, ShownVersion, Standing } from '../shown.ts';

const STANDINGS: Record<ListedVersion['state'], Standing> = {
  served: { tone: 'good', text: 'Served' },
  'previously-served': { tone: 'plain', text: 'Served earlier' },
  'held-back': { tone: 'warn', text: 'Held back' },
};

const READY: Standing = { tone: 'plain', text: 'Ready' };

/** Every look at a bucket is paid for. */
export function refreshMsOf({ isFolder }: { isFolder: boolean }): number {
  return isFolder ? 2000 : 10_000;
}

export function aboutVersion(name: string, { version, outcome, training, metrics }: VersionFacts): string {
  const learned = `learned from ${counted(training.rows, 'row')}, with a held-out AUC of ${withInterval(metrics.auc)}`;
  return `The model "${name}" gives the risk of ${predicted(outcome)}. Version ${version} ${learned}.`;
}

/** The gate's reasons for holding it back, other than that a person is to choose. */
export function faultsOf({ heldBack }: ListedVersion): Notice[] {
  return heldBack.filter(({ code }) => code !== 'manual');
}

export function showVersion(listed: ListedVersion): ShownVersion {
  const { version, state, file, uploadedAt, training, metrics } = listed;
  const standing = state === 'held-back' && faultsOf(listed).length === 0 ? READY : STANDINGS[state];
  const figures = { cohort: eventRate(training), auc: withInterval(metrics.auc) };
  return { version, isServed: state === 'served', standing, file, uploadedAt, ...figures };
}

export function showChoice({ number, version, at, by, reason, overridden }: LogEntry): ShownChoice {
  const codes = overridden.filter((code) => code !== 'manual');
  const overruled = codes.length > 0 ? `Overrode the gate: ${codes.join(', ')}` : undefined;
  return { number, version, at, by: by ?? 'Not recorded', reason: reason ?? 'None given', overruled };
}

/** What was served before the version that is served now. */
export function replacedVersion(log: LogEntry[]): string | undefined {
  const newestFirst = log.toSorted((a, b) => b.number - a.number);
  return newestFirst.find(({ version }) => version !== newestFirst[0].version)?.version;
}
