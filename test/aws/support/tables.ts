import { createSample } from '../../../shared/sample/sample.ts';

/** The fewest tasks that still make a real model, for tests that are about everything else. */
export const QUICK = { folds: 2, repeats: 1, impute: 'mean', selector: 'none', members: ['ridge'] };

/** Enough events to pass the gate. With one seed, a longer cohort begins with the shorter. */
export const patients = (options = {}) => createSample({ rows: 600, logOddsShift: 1.5, ...options }).patients;

export const toCsv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');

export const table = (options) => toCsv(patients(options));
