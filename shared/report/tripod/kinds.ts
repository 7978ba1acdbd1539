import { decimals, shortPercent, signed } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import type { Figures, RecalibrationFigures, TrainingFigures, ValidationFigures } from '../figures.ts';
import { methodName } from '../format.ts';
import { thresholdRule, usesText } from '../wording.ts';
import type { Item } from './common.ts';

function outputItem({ threshold, settings }: TrainingFigures | RecalibrationFigures): Item {
  const output = `A risk from 0 to 1, and a flag from ${shortPercent(threshold)}, ${thresholdRule(settings)}.`;
  return ['15', 'Output', output, 'the clinical reason for the threshold.'];
}

function trainingItems(figures: TrainingFigures): Item[] {
  const { settings, ensemble, data, version, performance, sites, temporal } = figures;
  const folds = ensemble.selections.length - 1;
  const members = ensemble.members.map(({ label }) => label).join('; ');
  const resampled = ensemble.members.some(({ rows }) => rows === 'oversampled') && settings.resampler !== 'none';
  const split = sites
    ? `${folds} folds of whole sites`
    : `${folds} stratified folds, with a patient's rows in one fold`;
  const passes = performance.passes > 1 ? `, drawn ${performance.passes} times` : '';
  const joined =
    ensemble.members.length > 1
      ? `They were calibrated, stacked with non-negative weights and joined by a ${settings.voting} vote.`
      : 'It was calibrated.';
  return [
    [
      '12a',
      'Use of the data',
      `${split}${passes}${temporal ? ', and one split by date' : ''}. Every step was repeated inside each fold, and once on all rows for the saved model.`,
    ],
    ['12b', 'Handling of predictors', 'Numbers were scaled and kept continuous; categories were encoded by level.'],
    [
      '12c',
      'Model',
      `Members: ${members}. ${joined} ${usesText(figures)} ${settings.gridSearch ? 'Grids of settings were searched inside the folds.' : 'No grid of settings was searched.'}`,
    ],
    [
      '13',
      'Class imbalance',
      resampled
        ? `Some members learned from resampled training rows (${methodName(settings.resampler)}). Calibration, the stack and all figures use real patients only.`
        : 'No resampling was used.',
    ],
    outputItem(figures),
    [
      '16',
      'Training and evaluation data',
      `Folds of one table, so ${sites ? '' : 'setting, '}eligibility, outcome and predictors are the same.`,
    ],
    [
      '21',
      'Size of each analysis',
      `The saved model learned from ${counted(data.rows, 'row')} with ${counted(data.events, 'event')}; each fold's model from about ${folds - 1} in ${folds} of them.`,
    ],
    [
      '22',
      'The full model',
      `The model file of version ${version} holds all that scoring needs, and no patient's row.${figures.equation ? ' It is printed under The equation.' : ''}`,
      'who may use it, and where to get it.',
    ],
  ];
}

function validationItems({ version, training, performance, overlap }: ValidationFigures): Item[] {
  const shared =
    overlap.rows > 0
      ? `${counted(overlap.rows, 'row')} match training patients.`
      : 'No overlap beyond chance was found.';
  return [
    ['12f', 'Updating', 'The model was neither refitted nor recalibrated.'],
    ['12g', 'Predictions', `Made by strokecast validate from the model file of version ${version}.`],
    ['13', 'Class imbalance', 'This cohort was not resampled. The training report describes the model.'],
    [
      '16',
      'Training and evaluation data',
      `See Differences from training. ${overlap.checked ? shared : 'Overlap with the training table was not checked.'}`,
      'differences in setting, eligibility and definitions.',
    ],
    [
      '21',
      'Size of each analysis',
      `Training: ${counted(training.rows, 'row')}, ${counted(training.events, 'event')}. Evaluation: ${counted(performance.rows, 'row')}, ${counted(performance.events, 'event')}.`,
    ],
    ['24', 'Results of updating', 'None, as the model was not updated.'],
  ];
}

function recalibrationItems(figures: RecalibrationFigures): Item[] {
  const { parent, adjustment } = figures;
  const line = `${signed(4)(adjustment.intercept)} + ${decimals(4)(adjustment.slope)} × the old log-odds`;
  return [
    [
      '12f',
      'Updating',
      `Version ${parent} was recalibrated by a line on its log-odds, shrunk towards no change. Its report describes the model.`,
    ],
    outputItem(figures),
    ['24', 'Results of updating', `The new log-odds are ${line}. Performance has the figures before and after.`],
  ];
}

/** The items whose answers depend on what the report is of. */
export function itemsOfKind(figures: Figures): Item[] {
  if (figures.kind === 'training') return trainingItems(figures);
  return figures.kind === 'validation' ? validationItems(figures) : recalibrationItems(figures);
}
