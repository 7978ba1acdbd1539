import { Readable } from 'node:stream';
import { createSample } from '../../shared/sample/sample.ts';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';

/** A source that hands out its bytes in chunks of the given size. */
export function sourceOf(content, chunkSize = 1 << 16) {
  const bytes = Buffer.from(content);
  const chunks = Array.from({ length: Math.ceil(bytes.length / chunkSize) }, (_, at) =>
    bytes.subarray(at * chunkSize, (at + 1) * chunkSize),
  );
  return { name: 'test.csv', open: () => Readable.from(chunks) };
}

export function gridOf(records) {
  return [Object.keys(records[0]), ...records.map(Object.values)].map((row) => row.map(String));
}

export function textOf(grid, separator = ',', newline = '\n') {
  const cell = (text) => (text.includes(separator) || /["\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  return grid.map((row) => row.map(cell).join(separator) + newline).join('');
}

export const csvOf = (records) => textOf(gridOf(records));

/** Reads records, text or bytes. */
export function read(table, settings = {}, limits = undefined) {
  return readCohort(sourceOf(Array.isArray(table) ? csvOf(table) : table), readingSettings.parse(settings), limits);
}

export const sample = (rows = 600, seed = 1) => createSample({ rows, seed, logOddsShift: 1.5 }).patients;
export const patients = sample();

/** The patients with more columns, or changed ones. */
export const withColumns = (make, records = patients) =>
  records.map((patient, row) => ({ ...patient, ...make(patient, row) }));

export const warning = ({ warnings }, code) => warnings.find((notice) => notice.code === code);
export const fieldOf = ({ cohort }, name) => cohort.fields.find((field) => field.name === name);
export const columnOf = ({ cohort }, name) => [
  ...cohort.columns[cohort.fields.findIndex((field) => field.name === name)],
];
export const reasonFor = ({ data }, name) => data.excluded.find((column) => column.name === name)?.reason;
export const groupCount = ({ cohort }) => new Set(cohort.groups).size;
export const doubted = ({ warnings }) =>
  warnings.filter(({ code }) => code === 'outcome-proxy').flatMap(({ columns }) => columns);

/** The message of the `InputError` that the reading must end in. */
export async function refusal(reading) {
  const error = await reading.then(
    () => new Error('The table was accepted.'),
    (thrown) => thrown,
  );
  if (error.name !== 'InputError') throw error;
  return error.message;
}
