import type { Metrics, Notice } from '../../core/summary.ts';
import type { Baseline, Performance } from '../../evaluate/performance.ts';
import type { Figures, ValidationFigures } from '../figures.ts';
import { decimals, grouped, percent, plural, signed, span, withInterval } from '../format.ts';
import { calibrationFault, isCalibrated } from '../metrics.ts';
import { type Content, type Html, html } from '../page.ts';

// The same bound as the promotion gate's.
const CHANCE_AUC = 0.55;
const WIDE_AUC_INTERVAL = 0.1;

const AUC_WORDS: [number, string][] = [
  [0.9, 'very well'],
  [0.8, 'well'],
  [0.7, 'moderately well'],
  [0, 'poorly'],
];

/** What is predicted, and over what period, as the words that follow "Risk of". */
export function predicted({ meaning, period, target, positive }: Figures['outcome']): string {
  const event = meaning ?? (/^(1|y|yes|t|true)$/i.test(positive) ? target : `${target} = ${positive}`);
  return period ? `${event} ${period}` : event;
}

/** Why the figures may say nothing about new patients, however good they look. */
function doubt(figures: Figures): string | undefined {
  if (figures.kind === 'validation' && figures.overlap.rows > 0) {
    return 'This is not an independent test: the model was trained on some of these patients';
  }
  const used = new Set(figures.data.predictors.map(({ name }) => name));
  const leaks = figures.warnings.some(
    ({ code, columns }) => code === 'outcome-proxy' && columns?.some((name) => used.has(name)),
  );
  return leaks ? 'These figures may be too good to be true: a predictor may give the outcome away' : undefined;
}

function headline(metrics: Metrics): string {
  if (metrics.auc.low < CHANCE_AUC) return 'The model is not shown to do better than chance';
  const [, how] = AUC_WORDS.find(([least]) => metrics.auc.value >= least) ?? [];
  const fault = calibrationFault(metrics);
  const ranks = `The model tells patients with and without the event apart ${how}`;
  return fault ? `${ranks}, but its risks are ${fault}` : ranks;
}

function calibration(metrics: Metrics): string {
  const { observedToExpected, calibrationSlope } = metrics;
  const fault = calibrationFault(metrics);
  const unfaulted = isCalibrated(metrics)
    ? 'The risks match what happened.'
    : 'No clear error shows, but one cannot be ruled out.';
  return `${fault ? `The risks are ${fault}.` : unfaulted} For every 100 events predicted, ${decimals(0)(100 * observedToExpected.value)} occurred (${span(observedToExpected, (ratio) => decimals(0)(100 * ratio))}). The calibration slope is ${withInterval(calibrationSlope, decimals(2))}, where 1 is ideal.`;
}

function certainty(figures: Figures): string {
  const { metrics, rows, events, patients } = figures.performance;
  const size = patients < rows ? `${plural(rows, 'row')} of ${plural(patients, 'patient')}` : plural(rows, 'patient');
  const width = metrics.auc.high - metrics.auc.low > WIDE_AUC_INTERVAL ? ', which is wide' : '';
  const reach =
    figures.kind === 'training'
      ? 'Each was scored by a model that never saw them, but all come from one table: validate the model elsewhere before you rely on it.'
      : 'The model was applied as it is, without refitting.';
  return `The AUC's 95% interval is ${span(metrics.auc, decimals(2))}${width}. It rests on ${plural(events, 'event')} in ${size}. ${reach}`;
}

function againstLogistic({ aucGain, metrics }: Baseline): string {
  let finding = 'Not clearly: the simpler model ranks patients about as well.';
  if (aucGain.low > 0) finding = 'Yes, it ranks patients better.';
  if (aucGain.high < 0) finding = 'No: the simpler model ranks patients better.';
  return `${finding} Logistic regression has an AUC of ${decimals(3)(metrics.auc.value)}; this model differs by ${withInterval(aucGain, signed(3))}.`;
}

function againstTraining({ training, overlap }: ValidationFigures): [string, Content][] {
  const own = `On its own table, the model's nested AUC was ${withInterval(training.metrics.auc, decimals(2))}.`;
  const { without } = overlap;
  const others =
    without &&
    `On the ${plural(without.rows, 'row')} that the model has not seen, the AUC is ${withInterval(without.metrics.auc, decimals(2))} and observed/expected is ${withInterval(without.metrics.observedToExpected, decimals(2))}. Judge the model by these.`;
  return [...(others ? [['New patients only', others] as [string, Content]] : []), ['In training', own]];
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
  const doubtful = doubt(figures) !== undefined || metrics.auc.low < CHANCE_AUC || calibrationFault(metrics);
  const answers: [string, Content][] = [
    [
      'How good',
      `Of two patients, one with the event and one without, the first gets the higher risk ${decimals(0)(100 * metrics.auc.value)} times in 100 (AUC ${decimals(3)(metrics.auc.value)}). A coin would manage 50.`,
    ],
    ['How sure', certainty(figures)],
    ['Are the risks right?', calibration(metrics)],
    ...(figures.kind === 'training'
      ? [['Better than logistic regression?', againstLogistic(figures.logistic)] as [string, Content]]
      : againstTraining(figures)),
    ['The audit', audit(figures.warnings)],
  ];
  return html`<p>The event is the value “${outcome.positive}” in the column “${outcome.target}” of ${figures.file}.
${!outcome.period && html`The period over which it was counted is not stated (setting <code>outcome.period</code>).`}</p>
<section class="verdict${doubtful && ' doubtful'}" id="verdict"><h2>${doubt(figures) ?? headline(metrics)}</h2>
<dl>${answers.map(([question, answer]) => html`<dt>${question}</dt><dd>${answer}</dd>\n`)}</dl></section>
${perThousand(performance, figures.threshold)}`;
}
