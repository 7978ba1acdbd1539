import { createRandom } from '../../shared/core/random.ts';
import { readPatients } from '../../shared/table/read-patients.ts';
import { sourceOf } from './support.ts';

/** Invented patients, with more columns made from a row's number and a generator of the call's own. */
export function invented(more = () => ({}), rows = 400) {
  const [random, own] = [createRandom(1, 'patients'), createRandom(1, 'more')];
  return Array.from({ length: rows }, (_, row) => {
    const patient = {
      age: 40 + Math.floor(50 * random.float()),
      sex: random.float() < 0.5 ? 'F' : 'M',
      pulse: Math.round(750 + 120 * random.normal()) / 10,
      stroke: Number(random.float() < 0.3),
    };
    return { ...patient, ...more(row, own, patient) };
  });
}

/** A file's patients as `predict` reads them for a cohort's fields. */
export async function patientsFor({ cohort }, content, { format = 2, ...options } = {}) {
  const file = await readPatients(sourceOf(content), { fields: cohort.fields, identifier: null, format }, options);
  const rows = [];
  for await (const batch of file.batches) rows.push(...batch);
  return { rows, values: rows.map((row) => [...row.values]), notices: file.notices };
}

/** A cohort's values, a patient to a row. */
export const rowsOf = ({ cohort }) =>
  [...cohort.outcome.keys()].map((row) => cohort.columns.map((column) => column[row]));
