import { InputError } from '../core/errors.ts';
import { noCounts, type PredictionCounts } from '../drift/counts.ts';
import { columnsOf } from '../drift/readings.ts';
import { unitChanges } from '../drift/unit-changes.ts';
import type { Watcher } from '../drift/watcher.ts';
import type { Model } from '../model/model.ts';
import type { Notice } from '../results/summary.ts';
import { peek, type TableSource } from '../table/file/bytes.ts';
import { OpenQuestion } from '../table/questions.ts';
import { type PatientRow, readPatients } from '../table/read-patients.ts';
import type { ReadingSettings } from '../table/settings.ts';
import { FORMATS } from './formats.ts';
import { createPredictor } from './predictor.ts';

/** Units are judged on the first rows, so that a refusal comes before any output. */
const ROWS_TO_JUDGE_UNITS = 1000;
const MAX_LISTED_FAILURES = 100;

export const NO_PATIENTS = 'The file has a header but no patients. Export the table again.';

export interface ScoreTableOptions extends Partial<Pick<ReadingSettings, 'keep' | 'encoding' | 'decimal'>> {
  format: keyof typeof FORMATS;
  explain?: boolean;
  /** Is shown every patient, so that monitoring needs no pass of its own. */
  watcher?: Watcher;
}

export interface Failure {
  line: number;
  id: string;
  error: string;
}

/** All but `text` is complete once that has been read to its end. */
export interface ScoredTable {
  text: AsyncGenerator<string>;
  counts: PredictionCounts;
  /** The first rows that could not be scored. */
  failures: Failure[];
  notices: Notice[];
}

function refuseChangedUnits(model: Model, patients: PatientRow[], keep?: string[]): void {
  const { fields } = model;
  const changes = unitChanges(model, { fields, columns: columnsOf(patients, fields) }, keep);
  if (changes.length === 0) return;
  const columns = changes.flatMap((change) => change.columns ?? []);
  throw new OpenQuestion({
    ...changes[0],
    message: `No patient was scored. ${changes.map(({ message }) => message).join(' ')}`,
    columns,
    answers: [{ label: 'Score them as they are', settings: { keep: columns } }],
  });
}

/** Scores a table of any length in constant memory. Faults of the whole table reject before there is any text. */
export async function scoreTable(source: TableSource, model: Model, options: ScoreTableOptions): Promise<ScoredTable> {
  const { explain = false, encoding, decimal, watcher } = options;
  const file = await readPatients(source, model, { encoding, decimal, extra: watcher?.date });
  const [head, batches] = await peek(file.batches, (some) => some.flat().length >= ROWS_TO_JUDGE_UNITS);
  try {
    if (head.length === 0) throw new InputError(NO_PATIENTS);
    refuseChangedUnits(model, head.flat().slice(0, ROWS_TO_JUDGE_UNITS), options.keep);
  } catch (error) {
    await file.batches.return(undefined);
    throw error;
  }

  const { identifier, notices } = file;
  const format = FORMATS[options.format]({ model, identifier, explain });
  const predictor = createPredictor(model);
  const counts = noCounts();
  const failures: Failure[] = [];

  async function* text(): AsyncGenerator<string> {
    let before = format.start;
    for await (const patients of batches) {
      const ids = identifier ? patients.map(({ id }) => id) : [];
      const risks: (number | null)[] = [];
      for (const predictions of predictor.predictReadings(patients, ids, { explain, counts })) {
        if (predictions.length === 0) continue;
        for (const { risk, error } of predictions) {
          const { line, id } = patients[risks.length];
          if (error && failures.length < MAX_LISTED_FAILURES) failures.push({ line, id, error });
          risks.push(risk);
        }
        yield before + predictions.map(format.write).join(format.separator);
        before = format.separator;
      }
      watcher?.add(file, patients, risks);
    }
    yield format.end;
  }
  return { text: text(), counts, failures, notices };
}
