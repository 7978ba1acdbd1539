import { counted } from '../../text/messages.ts';
import type { Figures, TrainingFigures, ValidationFigures } from '../figures.ts';
import { decimals, grouped, methodName, percent, shortPercent, withInterval } from '../format.ts';
import { type Html, html, type Section } from '../page.ts';
import { table } from '../tables.ts';
import { cohortSize, predicted } from './verdict.ts';

/** An item's number and topic, what the run knows of it, and what only the authors can supply. */
type Item = [number: string, topic: string, known: string, needed?: string];

function commonItems(figures: Figures): Item[] {
  const { data, outcome, performance, subgroups, warnings } = figures;
  const { metrics } = performance;
  const task = figures.kind === 'training' ? 'Development and internal validation' : 'Evaluation in another cohort';
  const size = `${cohortSize(performance)}; ${grouped(data.events)} with the event and ${grouped(data.rows - data.events)} without.`;
  const split = subgroups.map(({ column }) => column).join(', ');
  const incomplete = figures.cohort.filter(({ missing }) => missing > 0).length;
  const tooSmall = warnings.find(({ code }) => code === 'too-few-events')?.message ?? '';
  return [
    ['1', 'Title', `${task} of a model for the risk of ${predicted(outcome)}.`, 'the population.'],
    ['2', 'Abstract', 'The verdict above gives the main results.', 'the abstract.'],
    ['3', 'Background', '', 'the clinical question, earlier models, the intended users and known inequalities.'],
    ['4', 'Objectives', `${task}.`, 'the aims of the study.'],
    ['5', 'Data', `The table ${figures.file}.`, 'its source, its dates and whom it represents.'],
    ['6', 'Participants', '', 'the setting, the centres, who was eligible and how they were treated.'],
    [
      '7',
      'Data preparation',
      `One audit for all rows, with ${counted(warnings.length, 'finding')} (see the verdict). ${counted(data.excluded.length, 'column')} left out.`,
      'any cleaning before the upload.',
    ],
    [
      '8',
      'Outcome',
      `“${outcome.positive}” against “${outcome.negative}” in the column “${outcome.target}”.`,
      `${outcome.period ? '' : 'the period; '}how it was assessed, by whom, and whether blind to the predictors.`,
    ],
    [
      '9',
      'Predictors',
      `${counted(figures.cohort.length, 'column')}, listed under The cohort.`,
      'why these, and how and when each was measured. Each must be known at the time of prediction.',
    ],
    ['10', 'Sample size', `Every usable row was used. ${tooSmall}`, 'how the size of the study was decided.'],
    [
      '11',
      'Missing data',
      incomplete > 0
        ? `${counted(incomplete, 'predictor')} had missing values. ${imputation(figures)}`
        : 'The predictors had no missing values.',
      incomplete > 0 ? 'why values are missing.' : 'whether gaps were filled or dropped before the upload.',
    ],
    [
      '12d',
      'Clusters',
      `The intervals keep each patient's rows together. Centres are not modelled.`,
      'whether patients cluster by centre.',
    ],
    [
      '12e',
      'Measures',
      'Ranking, calibration, classification and net benefit, with 95% percentile intervals from a bootstrap of patients.',
    ],
    [
      '14',
      'Fairness',
      split
        ? `Figures are given by ${split}. Nothing was adjusted to make groups equal.`
        : 'No subgroups were examined.',
      'which groups matter, and why.',
    ],
    ['17', 'Ethics', '', 'the approval, and consent or its waiver.'],
    [
      '18',
      'Open science',
      `The analysis is strokecast ${figures.release} (Apache-2.0); see Provenance.`,
      'funding, interests, protocol, registration and access to the data.',
    ],
    ['19', 'Patients and public', '', 'how they were involved, or that they were not.'],
    [
      '20',
      'Participants in the results',
      `${size} See The cohort.`,
      'the flow of patients into the table, and their follow-up.',
    ],
    [
      '23',
      'Performance',
      `AUC ${withInterval(metrics.auc, decimals(3))}; calibration slope ${withInterval(metrics.calibrationSlope, decimals(2))}; observed/expected ${withInterval(metrics.observedToExpected, decimals(2))}. See Performance and Subgroups.`,
    ],
    ['25', 'Interpretation', '', 'what the results mean beside earlier work, fairness included.'],
    [
      '26',
      'Limitations',
      'The outcome is taken as yes or no: time to the event, censoring and competing risks are not modelled.',
      'the limits of the data.',
    ],
    [
      '27',
      'Use in care',
      'A missing input is imputed and reported. An unknown category or an impossible value is refused, and an unusual value gets a warning.',
      'who would use the model, with what training, and the next study.',
    ],
  ];
}

function imputation(figures: Figures): string {
  if (figures.kind === 'validation') return 'They were imputed as the model learned to in training.';
  const { impute, useMissingness } = figures.settings;
  const how = impute === 'mean' ? 'by mean and mode' : 'from the other predictors';
  return `They were imputed ${how}, inside each fold and without the outcome. That a value is missing is ${useMissingness ? '' : 'not '}used as a predictor.`;
}

function trainingItems({ settings, ensemble, threshold, data, version }: TrainingFigures): Item[] {
  const members = ensemble.members.map(({ label }) => label).join('; ');
  const selected = ensemble.chosen.filter(({ served }) => served).length;
  const resampled = ensemble.members.some(({ rows }) => rows === 'oversampled') && settings.resampler !== 'none';
  const rule =
    settings.threshold === undefined
      ? `set for a sensitivity of ${shortPercent(settings.sensitivity)} on out-of-fold risks`
      : 'fixed in the settings';
  return [
    [
      '12a',
      'Use of the data',
      `${settings.folds} stratified folds, with a patient's rows in one fold. Every step was repeated inside each fold, and once on all rows for the saved model.`,
    ],
    ['12b', 'Handling of predictors', 'Numbers were scaled and kept continuous; categories were encoded by level.'],
    [
      '12c',
      'Model',
      `Members: ${members}. They were calibrated, stacked with non-negative weights and joined by a ${settings.voting} vote. The selector (${methodName(settings.selector)}) kept ${selected} of ${ensemble.chosen.length} columns for the members that use it. ${settings.gridSearch ? 'Grids of settings were searched inside the folds.' : 'No grid of settings was searched.'}`,
    ],
    [
      '13',
      'Class imbalance',
      resampled
        ? `Some members learned from resampled training rows (${methodName(settings.resampler)}). Calibration, the stack and all figures use real patients only.`
        : 'No resampling was used.',
    ],
    [
      '15',
      'Output',
      `A risk from 0 to 1, and a flag from ${percent(threshold)}, ${rule}.`,
      'the clinical reason for the threshold.',
    ],
    [
      '16',
      'Training and evaluation data',
      'Folds of one table, so setting, eligibility, outcome and predictors are the same.',
    ],
    [
      '21',
      'Size of each analysis',
      `The saved model learned from ${counted(data.rows, 'row')} with ${counted(data.events, 'event')}; each fold's model from ${settings.folds - 1} in ${settings.folds} of them.`,
    ],
    [
      '22',
      'The full model',
      `The model file of version ${version} holds all that scoring needs, and no patient's row.`,
      'who may use it, and where to get it.',
    ],
  ];
}

function validationItems({ version, training, data, overlap }: ValidationFigures): Item[] {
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
      `Training: ${counted(training.rows, 'row')}, ${counted(training.events, 'event')}. Evaluation: ${counted(data.rows, 'row')}, ${counted(data.events, 'event')}.`,
    ],
    ['24', 'Results of updating', 'None, as the model was not updated.'],
  ];
}

function answer([, , known, needed]: Item): Html {
  return html`${known} ${needed && html`<mark>Authors:</mark> ${needed}`}`;
}

export function tripodSection(figures: Figures): Section {
  const items = [
    ...commonItems(figures),
    ...(figures.kind === 'training' ? trainingItems(figures) : validationItems(figures)),
  ];
  items.sort(([a], [b]) => Number.parseInt(a, 10) - Number.parseInt(b, 10) || (a < b ? -1 : 1));
  const body = html`<p>The numbers follow the TRIPOD+AI checklist (Collins and others, BMJ 2024;385:e078378); the words are ours. <mark>Authors:</mark> marks what only the study’s authors can supply.</p>
${table({
  caption: 'TRIPOD+AI items',
  head: ['Item', 'This study'],
  prose: true,
  rows: items.map((item) => [`${item[0]}. ${item[1]}`, answer(item)]),
})}`;
  return { id: 'tripod', title: 'Appendix: TRIPOD+AI', body };
}
