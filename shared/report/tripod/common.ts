import { decimals, grouped, withInterval } from '../../text/figures.ts';
import { counted } from '../../text/messages.ts';
import type { Figures } from '../figures.ts';
import { cohortSize, findWarning, periodOf, predicted } from '../wording.ts';

/** An item's number and topic, what the run knows of it, and what only the authors can supply. */
export type Item = [number: string, topic: string, known: string, needed?: string];

const TASKS = {
  training: 'Development and internal validation',
  validation: 'Evaluation in another cohort',
  recalibration: 'Recalibration to another cohort',
};

export function commonItems(figures: Figures): Item[] {
  const { data, outcome, performance, subgroups, warnings } = figures;
  const { metrics } = performance;
  const task = TASKS[figures.kind];
  const size = `${cohortSize(figures)}; ${grouped(performance.events)} with the event.`;
  const split = subgroups.map(({ label }) => label).join(', ');
  const incomplete = figures.cohort.filter(({ missing }) => missing !== 0).length;
  const slope = metrics.calibrationSlope
    ? `calibration slope ${withInterval(metrics.calibrationSlope, decimals(2))}; `
    : '';
  const tooSmall = findWarning(figures, 'too-few-events')?.message ?? '';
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
      `“${outcome.positive}” in the column “${outcome.target}”, ${outcome.followUp ? periodOf(outcome) : `against “${outcome.negative}”`}.`,
      `${periodOf(outcome) ? '' : 'the period; '}how it was assessed, by whom, and whether blind to the predictors.`,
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
      `The intervals keep each patient's rows together. ${figures.sites ? 'Figures are given by site; see Sites.' : 'Centres are not modelled.'}`,
      figures.sites ? undefined : 'whether patients cluster by centre.',
    ],
    [
      '12e',
      'Measures',
      'Ranking, calibration, classification and net benefit, with 95% intervals from a bootstrap of patients.',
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
      `AUC ${withInterval(metrics.auc, decimals(3))}; ${slope}observed/expected ${withInterval(metrics.observedToExpected, decimals(2))}. See Performance and Subgroups.`,
    ],
    ['25', 'Interpretation', '', 'what the results mean beside earlier work, fairness included.'],
    [
      '26',
      'Limitations',
      outcome.followUp
        ? 'The weights for censoring assume that, given the predictors, being lost says nothing of the risk.'
        : 'The outcome is taken as yes or no: time to the event, censoring and competing risks are not modelled.',
      'the limits of the data.',
    ],
    [
      '27',
      'Use in care',
      'A missing input is allowed for and reported. An unknown category or an impossible value is refused, and an unusual value gets a warning.',
      'who would use the model, with what training, and the next study.',
    ],
  ];
}

function imputation(figures: Figures): string {
  if (figures.kind !== 'training') return 'They were handled as the model learned to in training.';
  const { impute, useMissingness } = figures.settings;
  const how = impute === 'mean' ? 'by mean and mode' : 'from the other predictors';
  return `They were imputed ${how}, inside each fold and without the outcome. That a value is missing is ${useMissingness ? '' : 'not '}used as a predictor.`;
}
