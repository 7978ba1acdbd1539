import type { Field } from '../core/cohort.ts';
import { InputError } from '../core/errors.ts';
import type { Notice } from '../results/summary.ts';
import { quoted } from '../text/messages.ts';
import { chooseIdentifier } from './columns/names.ts';
import type { TableSource } from './file/bytes.ts';
import type { TableRow } from './file/layout.ts';
import { locateFields } from './file/locate.ts';
import { type OpenTable, openTable } from './file/open-table.ts';
import { streamLimits } from './limits.ts';
import type { DecimalMark } from './numerals.ts';
import { pairOf, partOfPair, sourceNames } from './pairs.ts';
import { createRowReader, type PatientReading } from './patient.ts';
import { cleanText, nameKey } from './words.ts';

export interface PatientRow extends PatientReading {
  line: number;
  /** Empty where the file has no identifier. */
  id: string;
  /** The text in the `extra` column, where one was asked for and the row is whole. */
  extra?: string;
}

export interface PatientFile {
  /** The header. */
  names: string[];
  /** The name of the identifier column, if there is one. */
  identifier?: string;
  batches: AsyncGenerator<PatientRow[]>;
  /** What was passed over or assumed; complete once the rows have been read. */
  notices: Notice[];
}

export interface PatientFileOptions {
  encoding?: string;
  decimal?: DecimalMark;
  /** One more column to read as text, such as a date. */
  extra?: string;
}

interface ModelInputs {
  fields: Field[];
  identifier: string | null;
  format?: number;
}

function locateExtra(names: string[], extra: string | undefined): number {
  if (extra === undefined) return -1;
  const index = names.map(nameKey).indexOf(nameKey(extra));
  if (index >= 0) return index;
  throw new InputError(
    `The file has no column ${quoted([extra])}. Its columns are ${quoted(names.filter(Boolean), 40)}.`,
  );
}

function patientsOf(table: OpenTable, model: ModelInputs, extra: string | undefined): PatientFile {
  const { names, notices } = table;
  const { fields } = model;
  const indices = locateFields(names, fields, notices);
  const extraAt = locateExtra(names, extra);
  const others = names.filter((name, index) => name && !indices.includes(index));
  const identifier =
    others.find((name) => nameKey(name) === nameKey(model.identifier ?? '')) ?? chooseIdentifier(others);
  const idAt = identifier === undefined ? -1 : names.indexOf(identifier);
  const parts = fields.map((field, at) =>
    nameKey(names[indices[at]]) === nameKey(field.name) ? undefined : pairOf(field)?.part,
  );
  const atLimits = new Set<string>();
  const readRow = createRowReader(
    fields,
    indices.map((index) => table.styles[index]),
    (field) => atLimits.add(field.name),
  );

  function read({ line, cells, fault }: TableRow): PatientRow {
    // In a row of the wrong length, only the first cell is sure to be in its place.
    const id = idAt < 0 || (fault && idAt > 0) ? '' : cleanText(cells[idAt]);
    if (fault) {
      const message = `Line ${line} has ${fault}. Put quotes around values that hold the separator.`;
      return { line, id, values: new Float64Array(0), imputed: [], warnings: [], faults: [{ field: '', message }] };
    }
    const row = parts.map((part, at) =>
      part === undefined ? cells[indices[at]] : partOfPair(cells[indices[at]], part),
    );
    const { values, imputed, warnings, faults, outOfRange } = readRow(row);
    return { line, id, values, imputed, warnings, faults, outOfRange, extra: extraAt < 0 ? undefined : cells[extraAt] };
  }

  async function* batches(): AsyncGenerator<PatientRow[]> {
    for await (const rows of table.batches) if (rows.length > 0) yield rows.map(read);
    if (atLimits.size === 0) return;
    const message = `Values in ${quoted([...atLimits])} that are written as a limit, with a sign such as < or >, were read at their bound.`;
    notices.push({ code: 'values-at-limit', message, columns: [...atLimits] });
  }
  return { names, identifier, batches: batches(), notices };
}

/** Streams a file of patients by a model's fields, in constant memory. A row that cannot be read has faults. */
export async function readPatients(
  source: TableSource,
  model: ModelInputs,
  { encoding, decimal, extra }: PatientFileOptions = {},
): Promise<PatientFile> {
  const wanted = sourceNames(model.fields);
  const table = await openTable(source, {
    wanted,
    limits: streamLimits(),
    encoding,
    decimal,
    isFormat1: model.format === 1,
  });
  try {
    return patientsOf(table, model, extra);
  } catch (error) {
    await table.close();
    throw error;
  }
}
