import type { ShownMetrics } from '../../evaluate/metrics.ts';
import { beatsChance, calibrationFault, isCalibrated } from '../../results/bounds.ts';
import { decimals, type Format, signed, span, withInterval } from '../../text/figures.ts';
import { counted, typed } from '../../text/messages.ts';
import type { Figures, RecalibrationFigures, TrainingFigures, ValidationFigures } from '../figures.ts';
import { cohortSize, findWarning, isNewOnly } from '../wording.ts';
import { type Answer, beats, clearSign, comparisonAnswers, decline } from './comparisons.ts';
import { weakSpots } from './weak-spots.ts';

export interface Verdict {
  headline: string;
  answers: Answer[];
  /** Whether the headline is a caution or names a fault. */
  isDoubtful: boolean;
}

const WIDE_AUC_INTERVAL = 0.1;

const AUC_WORDS: [number, string][] = [
  [0.9, 'very well'],
  [0.8, 'well'],
  [0.7, 'moderately well'],
  [0, 'poorly'],
];

const perHundred: Format = (share) => decimals(0)(100 * share);

/** Why the figures may say nothing about new patients, however good they look. */
function doubt(figures: Figures): string | undefined {
  if (findWarning(figures, 'unit-change'))
    return 'These figures cannot be trusted: a column seems to be in another unit';
  if (figures.kind === 'validation' && figures.overlap.rows > 0 && !isNewOnly(figures)) {
    return 'This is not an independent test: the model was trained on some of these patients';
  }
  if (findWarning(figures, 'oversampled'))
    return 'These figures cannot be trusted: the table seems to have been oversampled';
  const used = new Set(figures.data.predictors.map(({ name }) => name));
  const leaks = figures.warnings.some(
    ({ code, columns }) => code === 'outcome-proxy' && columns?.some((name) => used.has(name)),
  );
  return leaks ? 'These figures may be too good to be true: a predictor may give the outcome away' : undefined;
}

function fault({ performance: { metrics }, temporal }: Figures): string | undefined {
  const wrong = calibrationFault(metrics);
  if (wrong) return `its risks are ${wrong}`;
  return temporal?.metrics && decline(metrics, temporal.metrics) ? 'it does worse on the latest patients' : undefined;
}

function headline(figures: Figures): string {
  const { metrics } = figures.performance;
  if (!beatsChance(metrics)) return 'The model is not shown to do better than chance';
  const [, how] = AUC_WORDS.find(([least]) => metrics.auc.value >= least) ?? [];
  const whom = isNewOnly(figures) ? 'new patients' : 'patients';
  const ranks = `The model ranks ${whom} ${how}${findWarning(figures, 'possible-site') ? ' at these sites' : ''}`;
  if (fault(figures)) return `${ranks}, but ${fault(figures)}`;
  return isCalibrated(metrics) ? `${ranks}, and its risks match what happened` : ranks;
}

function calibration(metrics: ShownMetrics): string {
  const { observedToExpected, calibrationSlope } = metrics;
  const wrong = calibrationFault(metrics);
  const unfaulted = isCalibrated(metrics)
    ? 'Yes, within the intervals.'
    : 'They are not clearly wrong, but the intervals leave room for error.';
  const overall = `For every 100 events predicted, ${withInterval(observedToExpected, perHundred)} occurred.`;
  const slope =
    calibrationSlope && beatsChance(metrics)
      ? `The calibration slope is ${withInterval(calibrationSlope, decimals(2))}, where 1 is ideal.`
      : 'The calibration slope says little here.';
  return `${wrong ? `The risks are ${wrong}.` : unfaulted} ${overall} ${slope}`;
}

function reach({ kind, sites }: Figures): string {
  if (kind === 'validation') return 'The model was applied as it is, without refitting.';
  if (kind === 'recalibration') return 'Each was scored with an adjustment that was fitted without them.';
  if (sites) return 'Each was scored by a model that never saw their site.';
  return 'Each was scored by a model that never saw them, but all come from one table: validate the model elsewhere before you rely on it.';
}

function certainty(figures: Figures): string {
  const { metrics, events } = figures.performance;
  const width = metrics.auc.high - metrics.auc.low > WIDE_AUC_INTERVAL ? ', which is wide' : '';
  return `The AUC's 95% interval is ${span(metrics.auc, decimals(2))}${width}. It rests on ${counted(events, 'event')} in ${cohortSize(figures)}. ${reach(figures)}`;
}

/** Whom, and over what time, the figures do not speak for. */
function limits(figures: Figures): Answer[] {
  const [site] = findWarning(figures, 'possible-site')?.columns ?? [];
  const answers: Answer[] = [];
  if (site !== undefined) {
    const remedy = `Run again with --site ${typed(site)} to see what to expect at a new one.`;
    answers.push(['Where', `The figures are for these sites only, as “${site}” names them. ${remedy}`]);
  }
  if (findWarning(figures, 'unequal-follow-up')) {
    const remedy = 'Train with --time and --horizon to give it one.';
    answers.push([
      'Over what time',
      `The risk has no fixed period, since patients were followed for different times. ${remedy}`,
    ]);
  }
  return answers;
}

function againstSimpler({ logistic, ensemble: { overSimple } }: TrainingFigures): Answer[] {
  const answers: Answer[] = [
    ['Beats logistic regression?', beats('logistic regression', logistic.metrics.auc, logistic.aucDifference)],
  ];
  if (!overSimple) return answers;
  const loss = ['nothing: it ranks patients better', 'nothing clear', 'some accuracy'][clearSign(overSimple.auc) + 1];
  const simple = `One printable equation (--simple) would lose ${loss}. This model’s AUC differs from it by ${withInterval(overSimple.auc, signed(3))}.`;
  return [...answers, ['Would a simple model do?', simple]];
}

function againstTraining({ training, overlap }: ValidationFigures): Answer[] {
  const own: Answer = [
    'In training',
    `On its own table, the model's cross-validated AUC was ${withInterval(training.metrics.auc, decimals(2))}.`,
  ];
  if (!overlap.all) return [own];
  const shared = `The whole table is not an independent test: ${counted(overlap.rows, 'row')} match training patients, and with them the AUC would be ${decimals(2)(overlap.all.auc.value)}. Every figure here leaves them out, unless it is headed “All rows”.`;
  return [['New patients only', shared], own];
}

function againstParent({ parent, adjustment, before, brierGain }: RecalibrationFigures): Answer[] {
  const change = `The log-odds of version ${parent} are multiplied by ${decimals(2)(adjustment.slope)} and moved by ${signed(2)(adjustment.intercept)}. The order of patients stays as it was.`;
  const finding = ['No.', 'Not clearly.', 'Yes.'][clearSign(brierGain, 4) + 1];
  const gain = `${finding} For every 100 events that it predicted before, ${withInterval(before.observedToExpected, perHundred)} occurred. The gain in Brier score is ${withInterval(brierGain, signed(4))}.`;
  return [
    ['What changed', change],
    ['Better than before?', gain],
  ];
}

function againstOthers(figures: Figures): Answer[] {
  if (figures.kind === 'training') return againstSimpler(figures);
  return figures.kind === 'validation' ? againstTraining(figures) : againstParent(figures);
}

function comparisons({ performance, sites, temporal, baseline }: Figures): Answer[] {
  return comparisonAnswers({
    metrics: performance.metrics,
    sites: sites?.groups,
    newSite: sites?.newSite,
    temporal: temporal && { from: temporal.label, metrics: temporal.metrics },
    baseline: baseline && { ...baseline, difference: baseline.aucDifference },
  });
}

/** The verdict as plain text, apart from the audit's warnings. */
export function verdictText(figures: Figures): Verdict {
  const { metrics } = figures.performance;
  const ranking = `Of two patients, one with the event and one without, the first gets the higher risk ${perHundred(metrics.auc.value)} times in 100 (AUC ${decimals(3)(metrics.auc.value)}). A coin would manage 50.`;
  return {
    headline: doubt(figures) ?? headline(figures),
    isDoubtful: Boolean(doubt(figures) ?? fault(figures)) || !beatsChance(metrics),
    answers: [
      ['How good', ranking],
      ['How sure', certainty(figures)],
      ['Are the risks right?', calibration(metrics)],
      ...limits(figures),
      ...comparisons(figures),
      ...againstOthers(figures),
      ...weakSpots(figures),
    ],
  };
}
