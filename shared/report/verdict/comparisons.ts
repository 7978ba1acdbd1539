import type { GroupMetrics } from '../../evaluate/group.ts';
import type { SiteFigures } from '../../evaluate/sites.ts';
import { beatsChance, CHANCE_AUC, calibrationFault } from '../../results/bounds.ts';
import type { Estimate, Metrics } from '../../results/summary.ts';
import { decimals, signed, span, withInterval } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';

export type Answer = [question: string, answer: string];

/** What a summary holds, and a report can give. */
interface Compared {
  metrics: GroupMetrics;
  sites?: { metrics: GroupMetrics | null }[];
  newSite?: SiteFigures['newSite'];
  temporal?: { from: string; metrics: GroupMetrics | null };
  baseline?: { name: string; metrics: Pick<Metrics, 'auc'>; difference: Estimate };
}

const two = decimals(2);

/** 1 or -1 where the interval leaves out 0, even as it is printed; otherwise 0. */
export function clearSign({ low, high }: Estimate, digits = 3): number {
  if (Number(low.toFixed(digits)) > 0) return 1;
  return Number(high.toFixed(digits)) < 0 ? -1 : 0;
}

/** Whether the model ranks patients better than another, whose AUC is given. */
export function beats(other: string, auc: Estimate, difference: Estimate): string {
  const findings = [`No: ${other} ranks patients better.`, 'Not clearly.', 'Yes, it ranks patients better.'];
  return `${findings[clearSign(difference) + 1]} The AUC of ${other} is ${decimals(3)(auc.value)}, and this model’s differs by ${withInterval(difference, signed(3))}.`;
}

function againstBaseline({ name, metrics, difference }: NonNullable<Compared['baseline']>): Answer {
  const reversed =
    metrics.auc.high < CHANCE_AUC ? ' But the score ranks worse than chance: a higher one must mean worse.' : '';
  return ['Beats the existing score?', beats(`“${name}”`, metrics.auc, difference) + reversed];
}

function acrossSites(sites: NonNullable<Compared['sites']>, newSite: Compared['newSite']): Answer {
  const measured = sites.flatMap(({ metrics }) => metrics ?? []);
  const extent = (name: 'auc' | 'observedToExpected'): string => {
    const values = measured.map((metrics) => metrics[name].value);
    const ends = new Set([Math.min(...values), Math.max(...values)].map(two));
    return [...ends].join(' to ');
  };
  const found =
    measured.length === 0
      ? 'No site has enough events to be judged by itself.'
      : `At the ${counted(measured.length, 'site')} with enough events, the AUC is ${extent('auc')} and observed/expected is ${extent('observedToExpected')}.`;
  const expected = [
    newSite?.auc && `an AUC of ${span(newSite.auc, two)}`,
    newSite?.observedToExpected && `observed/expected of ${span(newSite.observedToExpected, two)}`,
  ].filter(Boolean);
  return ['Across sites', expected.length > 0 ? `${found} At a new site, expect ${expected.join(' and ')}.` : found];
}

/** How the latest patients' figures are clearly worse than all patients', if they are. */
export function decline(overall: GroupMetrics, latest: GroupMetrics): string | undefined {
  const fault = calibrationFault(latest);
  const faults = [
    beatsChance(overall) && latest.auc.high < overall.auc.value && 'the ranking is worse',
    fault && `the risks are ${fault}`,
  ].filter(Boolean);
  return faults.length > 0 ? faults.join(' and ') : undefined;
}

function overTime(overall: GroupMetrics, { from, metrics }: NonNullable<Compared['temporal']>): Answer {
  const question = 'Holds over time?';
  if (!metrics)
    return [question, `Unknown: too few of the patients from ${from} on have a known outcome of each kind.`];
  const fall = decline(overall, metrics);
  const finding = fall ? `No, the figures fall: ${fall}.` : 'There is no clear fall.';
  return [
    question,
    `${finding} For the patients from ${from} on, the AUC is ${withInterval(metrics.auc, two)} against ${two(overall.auc.value)} for all, and observed/expected is ${withInterval(metrics.observedToExpected, two)}.`,
  ];
}

/** What `--baseline`, `--site` and `--date` found, in plain words. */
export function comparisonAnswers({ metrics, sites, newSite, temporal, baseline }: Compared): Answer[] {
  const answers = [
    baseline && againstBaseline(baseline),
    sites && acrossSites(sites, newSite),
    temporal && overTime(metrics, temporal),
  ];
  return answers.filter((answer) => answer !== undefined);
}
