import { beatsChance, calibrationFault, isCalibrated } from '../../evaluate/bounds.ts';
import type { Baseline, Performance } from '../../evaluate/performance.ts';
import type { Metrics, Notice } from '../../results/summary.ts';
import { counted } from '../../text/messages.ts';
import type { Figures, ValidationFigures } from '../figures.ts';
import { decimals, type Format, grouped, percent, signed, span, withInterval } from '../format.ts';
import { type Content, type Html, html } from '../page.ts';

const WIDE_AUC_INTERVAL = 0.1;
const MOST_WEAK_SPOTS = 4;

const AUC_WORDS: [number, string][] = [
  [0.9, 'very well'],
  [0.8, 'well'],
  [0.7, 'moderately well'],
  [0, 'poorly'],
];

const perHundred: Format = (share) => decimals(0)(100 * share);

/** What is predicted, and over what period, as the words that follow "Risk of". */
export function predicted({ meaning, period, target, positive }: Figures['outcome']): string {
  const event = meaning ?? (/^(1|y|yes|t|true)$/i.test(positive) ? `“${target}”` : `“${target}” = ${positive}`);
  return period ? `${event} ${period}` : event;
}

export function cohortSize({ rows, patients }: Performance): string {
  return patients < rows ? `${counted(rows, 'row')} of ${counted(patients, 'patient')}` : counted(rows, 'patient');
}

/** Why the figures may say nothing about new patients, however good they look. */
function doubt(figures: Figures): string | undefined {
  if (figures.kind === 'validation' && figures.overlap.rows > 0) {
    return 'This is not an independent test: the model was trained on some of these patients';
  }
  if (figures.warnings.some(({ code }) => code === 'oversampled')) {
    return 'These figures cannot be trusted: the table seems to have been oversampled';
  }
  const used = new Set(figures.data.predictors.map(({ name }) => name));
  const leaks = figures.warnings.some(
    ({ code, columns }) => code === 'outcome-proxy' && columns?.some((name) => used.has(name)),
  );
  return leaks ? 'These figures may be too good to be true: a predictor may give the outcome away' : undefined;
}

function headline(metrics: Metrics): string {
  if (!beatsChance(metrics)) return 'The model is not shown to do better than chance';
  const [, how] = AUC_WORDS.find(([least]) => metrics.auc.value >= least) ?? [];
  const fault = calibrationFault(metrics);
  const ranks = `The model ranks patients ${how}`;
  if (fault) return `${ranks}, but its risks are ${fault}`;
  return isCalibrated(metrics) ? `${ranks}, and its risks match what happened` : ranks;
}

function calibration(metrics: Metrics): string {
  const { observedToExpected, calibrationSlope } = metrics;
  const fault = calibrationFault(metrics);
  const unfaulted = isCalibrated(metrics)
    ? 'Yes, within the intervals.'
    : 'They are not clearly wrong, but the intervals leave room for error.';
  const overall = `For every 100 events predicted, ${withInterval(observedToExpected, perHundred)} occurred.`;
  const slope = beatsChance(metrics)
    ? `The calibration slope is ${withInterval(calibrationSlope, decimals(2))}, where 1 is ideal.`
    : 'The calibration slope says little where the ranking is no better than chance.';
  return `${fault ? `The risks are ${fault}.` : unfaulted} ${overall} ${slope}`;
}

function certainty(figures: Figures): string {
  const { metrics, events } = figures.performance;
  const width = metrics.auc.high - metrics.auc.low > WIDE_AUC_INTERVAL ? ', which is wide' : '';
  const reach =
    figures.kind === 'training'
      ? 'Each was scored by a model that never saw them, but all come from one table: validate the model elsewhere before you rely on it.'
      : 'The model was applied as it is, without refitting.';
  return `The AUC's 95% interval is ${span(metrics.auc, decimals(2))}${width}. It rests on ${counted(events, 'event')} in ${cohortSize(figures.performance)}. ${reach}`;
}

function againstLogistic({ aucDifference, metrics }: Baseline): string {
  let finding = 'Not clearly.';
  if (aucDifference.low > 0) finding = 'Yes, it ranks patients better.';
  if (aucDifference.high < 0) finding = 'No: the simpler model ranks patients better.';
  return `${finding} Logistic regression has an AUC of ${decimals(3)(metrics.auc.value)}; this model differs by ${withInterval(aucDifference, signed(3))}.`;
}

function againstTraining({ training, overlap }: ValidationFigures): [string, Content][] {
  const own = `On its own table, the model's cross-validated AUC was ${withInterval(training.metrics.auc, decimals(2))}.`;
  const { without } = overlap;
  const others =
    without &&
    `On the ${counted(without.rows, 'row')} that the model has not seen, the AUC is ${withInterval(without.metrics.auc, decimals(2))} and observed/expected is ${withInterval(without.metrics.observedToExpected, decimals(2))}. Judge the model by these.`;
  return [...(others ? [['New patients only', others] as [string, Content]] : []), ['In training', own]];
}

/** Groups whose risks are clearly off, or in which clearly under half as many events are caught as overall. */
function weakSpots({ subgroups, performance }: Figures): [string, Content][] {
  const spots = subgroups.flatMap(({ column, groups }) =>
    groups.flatMap(({ label, metrics }) => {
      if (!metrics) return [];
      const fault = calibrationFault(metrics);
      const findings = [
        metrics.recall.high < performance.metrics.recall.value / 2 &&
          `${perHundred(metrics.recall.value)}% of events are caught`,
        fault !== calibrationFault(performance.metrics) && fault && `the risks are ${fault}`,
      ].filter(Boolean);
      return findings.length > 0 ? [`Where ${column} is ${label}, ${findings.join(' and ')}.`] : [];
    }),
  );
  if (spots.length === 0) return [];
  const more = spots.length > MOST_WEAK_SPOTS ? ' There are more under Subgroups.' : '';
  return [['Weak spots', spots.slice(0, MOST_WEAK_SPOTS).join(' ') + more]];
}

function audit(warnings: Notice[]): Content {
  if (warnings.length === 0) return 'Nothing to report.';
  return html`<ul>${warnings.map(({ message }) => html`<li>${message}</li>`)}</ul>`;
}

function perThousand({ perThousand: counts }: Performance, threshold: number): Html {
  const tiles: [number, string][] = [
    [counts.flagged, 'are flagged'],
    [counts.caught, 'events are caught'],
    [counts.missed, 'events are missed'],
    [counts.falseAlarms, 'flags are false alarms'],
  ];
  return html`<p><b>Of 1,000 patients, ${counts.events} have the event.</b> When a risk of ${percent(threshold)} or more is flagged:</p>
<ul class="tiles">${tiles.map(([count, meaning]) => html`<li><b>${grouped(count)}</b> ${meaning}</li>`)}</ul>`;
}

export function verdict(figures: Figures): Html {
  const { performance, outcome } = figures;
  const { metrics } = performance;
  const doubtful = doubt(figures) !== undefined || !beatsChance(metrics) || calibrationFault(metrics);
  const answers: [string, Content][] = [
    [
      'How good',
      `Of two patients, one with the event and one without, the first gets the higher risk ${perHundred(metrics.auc.value)} times in 100 (AUC ${decimals(3)(metrics.auc.value)}). A coin would manage 50.`,
    ],
    ['How sure', certainty(figures)],
    ['Are the risks right?', calibration(metrics)],
    ...(figures.kind === 'training'
      ? [['Beats logistic regression?', againstLogistic(figures.logistic)] as [string, Content]]
      : againstTraining(figures)),
    ...weakSpots(figures),
    ['The audit', audit(figures.warnings)],
  ];
  return html`<p>The event is the value “${outcome.positive}” in the column “${outcome.target}” of ${figures.file}.
${!outcome.period && html`The period over which it was counted is not stated (setting <code>outcome.period</code>).`}</p>
<section class="verdict${doubtful && ' doubtful'}" id="verdict"><h2>${doubt(figures) ?? headline(metrics)}</h2>
<dl>${answers.map(([question, answer]) => html`<dt>${question}</dt><dd>${answer}</dd>\n`)}</dl></section>
${perThousand(performance, figures.threshold)}`;
}
