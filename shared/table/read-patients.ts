import type { Field } from '../core/cohort.ts';
import type { Notice } from '../results/summary.ts';
import { chooseIdentifier } from './columns/names.ts';
import type { TableSource } from './file/bytes.ts';
import type { TableRow } from './file/layout.ts';
import { locateFields } from './file/locate.ts';
import { openTable } from './file/open-table.ts';
import { streamLimits } from './limits.ts';
import { createRowReader, type PatientReading } from './patient.ts';
import { cleanText, nameKey } from './words.ts';

export interface PatientRow extends PatientReading {
  line: number;
  /** Empty where the file has no identifier. */
  id: string;
}

export interface PatientFile {
  /** The name of the identifier column, if there is one. */
  identifier?: string;
  batches: AsyncGenerator<PatientRow[]>;
  /** What was passed over; complete once the rows have been read. */
  notices: Notice[];
}

/** Streams a file of patients by a model's fields, in constant memory. A row that cannot be read has faults. */
export async function readPatients(
  source: TableSource,
  model: { fields: Field[]; identifier: string | null },
): Promise<PatientFile> {
  const { fields } = model;
  const table = await openTable(source, { wanted: fields.map((field) => field.name), limits: streamLimits() });
  let indices: number[];
  try {
    indices = locateFields(table.names, fields);
  } catch (error) {
    await table.close();
    throw error;
  }
  const others = table.names.filter((name, index) => name && !indices.includes(index));
  const identifier =
    others.find((name) => nameKey(name) === nameKey(model.identifier ?? '')) ?? chooseIdentifier(others);
  const idAt = identifier === undefined ? -1 : table.names.indexOf(identifier);
  const readRow = createRowReader(
    fields,
    indices.map((index) => table.styles[index]),
  );

  function read({ line, cells, fault }: TableRow): PatientRow {
    // In a row of the wrong length, only the first cell is sure to be in its place.
    const id = idAt < 0 || (fault && idAt > 0) ? '' : cleanText(cells[idAt]);
    if (fault) {
      const message = `Line ${line} has ${fault}. Put quotes around values that hold the separator.`;
      return { line, id, values: new Float64Array(0), imputed: [], warnings: [], faults: [{ field: '', message }] };
    }
    const { values, imputed, warnings, faults } = readRow(indices.map((index) => cells[index]));
    return { line, id, values, imputed, warnings, faults };
  }

  async function* batches(): AsyncGenerator<PatientRow[]> {
    for await (const rows of table.batches) if (rows.length > 0) yield rows.map(read);
  }
  return { identifier, batches: batches(), notices: table.notices };
}
