import { mean, range, sigmoid } from '../../shared/core/numbers.ts';
import { createRandom } from '../../shared/core/random.ts';
import { assemble, servingParts } from '../../shared/method/assemble.ts';
import { prepareSplit } from '../../shared/method/fold.ts';
import { membersOf, roleOf } from '../../shared/method/roles.ts';
import { stepsOf } from '../../shared/method/steps.ts';
import { createScorer } from '../../shared/model/scorer.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { cohortOf } from '../support/tables.ts';

/** Log-odds from standard normal numbers `z`, two flags and the level of a category. */
export const TRUTHS = {
  straight: ({ z, flags, level }) =>
    -2.2 + 0.8 * z[0] + 0.6 * z[1] - 0.5 * z[2] + 0.3 * z[3] + 0.6 * flags[0] + 0.4 * flags[1] + 0.3 * (level - 1),
  curved: ({ z, flags }) => -2.6 + 0.8 * z[0] + 0.4 * z[1] ** 2 + 1.2 * Math.max(0, z[2] - 0.5) + 0.6 * flags[0],
  tangled: ({ z, flags }) => -2.2 + 0.7 * z[0] + 0.5 * z[0] * z[1] + 1 * +(z[2] > 0.8) + 0.8 * flags[0] * z[3],
};

/** Patients whose true risks are known. Any two numbers have the correlation `shared`; a cell is blank by chance. */
export function simulate({ rows, truth = TRUTHS.straight, seed = 1, numbers = 5, shared = 0.3, blank = 0 }) {
  const random = createRandom(seed, 'simulation');
  const patients = Array.from({ length: rows }, () => {
    const common = Math.sqrt(shared) * random.normal();
    const draw = () => common + Math.sqrt(1 - shared) * random.normal();
    const z = Array.from({ length: numbers }, draw);
    return { z, flags: [+(draw() > 0.5), +(draw() > 1.2)], level: Math.max(0, Math.min(3, Math.round(1.4 + draw()))) };
  });
  const column = (of) => patients.map((patient) => (random.float() < blank ? Number.NaN : of(patient)));
  const risks = patients.map((patient) => sigmoid(truth(patient)));
  const columns = {
    ...Object.fromEntries(Array.from(range(numbers), (at) => [`z${at}`, column(({ z }) => z[at])])),
    first: { levels: ['no', 'yes'], values: column(({ flags }) => flags[0]) },
    second: { levels: ['no', 'yes'], values: column(({ flags }) => flags[1]) },
    level: { levels: ['a', 'b', 'c', 'd'], values: column(({ level }) => level) },
  };
  const outcome = risks.map((risk) => +(random.float() < risk));
  return { cohort: cohortOf(columns, outcome), risks };
}

/** The served model's scoring parts, without outer folds or selection. */
export function fitServed(cohort, given = {}) {
  const settings = parseSettings(given);
  const prepared = prepareSplit(cohort, { kind: 'served', train: range(cohort.outcome.length) }, settings, 0);
  const steps = stepsOf(settings, 0);
  const resampled = steps.resample(prepared.data);
  const members = membersOf(settings).map((name) => {
    const role = { columns: [...cohort.fields.keys()], resampled: roleOf(name, settings).rows === 'oversampled' };
    return { name, ...steps.member(resampled, name, role) };
  });
  const assembled = assemble(cohort, { prepared, members, isServed: true }, settings);
  const model = { ...assembled, ...servingParts(prepared, assembled) };
  return { model, prepared, scorer: createScorer(model) };
}

export const blanked = (columns, fields) =>
  columns.map((column, field) => (fields.includes(field) ? column.map(() => Number.NaN) : column));

export const coverage = ({ low, high }, risks) =>
  mean(risks.map((risk, row) => +(low[row] <= risk && risk <= high[row])));
