import { ENDING, type FollowUp } from '../../core/cohort.ts';
import { InputError } from '../../core/errors.ts';
import { clamp, range, where } from '../../core/numbers.ts';
import type { DataSummary } from '../../results/summary.ts';
import { counted, onLines, quoted } from '../../text/messages.ts';
import { OpenQuestion } from '../questions.ts';
import type { ColumnSettings, ReadingSettings } from '../settings.ts';
import type { RawColumn } from './raw-column.ts';
import { readByField } from './read-by-field.ts';

/** Those still observed at the horizon stand for all who were lost. They must be this share, within these counts. */
const MIN_SHARE_OBSERVED = 0.02;
const MIN_OBSERVED = 10;
const AMPLE_OBSERVED = 200;

export function checkFollowUpSettings({ time, horizon, competing }: ReadingSettings): void {
  if (time !== undefined && horizon === undefined) {
    throw new InputError(
      `--time needs --horizon: the period within which the event is predicted, in the unit of ${quoted([time])}.`,
    );
  }
  if (time === undefined && (horizon !== undefined || competing.length > 0)) {
    throw new InputError(
      `${horizon === undefined ? '--competing' : '--horizon'} needs --time: the column that says how long each patient was followed.`,
    );
  }
}

/** A column's numbers as they stand, and the rows that hold something else. */
export function readNumbers(column: RawColumn, settings: ColumnSettings = {}): ReturnType<typeof readByField> {
  return readByField(column, {
    kind: 'number',
    name: column.name,
    unit: column.style.unit,
    missingCodes: settings.missing?.map(String),
    seen: [0, 0],
    allowed: [null, null],
  });
}

function readTimes(column: RawColumn, lines: Int32Array, settings: ColumnSettings): Float64Array {
  const { values, refused } = readNumbers(column, settings);
  const refuse = (rows: ArrayLike<number>, fault: string, remedy: string): void => {
    if (rows.length === 0) return;
    const place = onLines(Array.from(rows, (row) => lines[row]));
    throw new InputError(
      `The follow-up time ${quoted([column.name])} is ${fault} in ${counted(rows.length, 'row')} (${place}). ${remedy}`,
    );
  };
  refuse(refused, 'not a number', 'Give the time from the prediction to the end of follow-up, such as in days.');
  refuse(
    where(values.length, (row) => Number.isNaN(values[row])),
    'missing',
    'Fill in the time to the event or else to the last contact, or remove those rows.',
  );
  refuse(
    where(values.length, (row) => values[row] < 0),
    'negative',
    'Correct the times, or remove the patients whose follow-up ended before it began.',
  );
  return values;
}

function isLost({ time, ending, horizon }: FollowUp, row: number): boolean {
  return ending[row] === ENDING.censored && time[row] < horizon;
}

/** The rows whose state at the horizon is known. Without follow-up, all of them. */
export function knownRows(rows: number, followUp?: FollowUp): Int32Array {
  return followUp ? where(rows, (row) => !isLost(followUp, row)) : range(rows);
}

/** 1 for an event at or before the horizon. */
export function eventsByHorizon({ time, ending, horizon }: FollowUp): Uint8Array {
  return ending.map((how, row) => Number(how === ENDING.event && time[row] <= horizon));
}

/** A round horizon, which is no patient's own time, that a fifth of the patients reach. */
export function usableHorizon(times: Float64Array): number | undefined {
  const reached = times.toSorted().at(-Math.max(MIN_OBSERVED, Math.ceil(times.length / 5)));
  if (!reached) return undefined;
  const step = 10 ** Math.floor(Math.log10(reached));
  return Number((Math.floor(reached / step) * step).toPrecision(1));
}

function checkHorizon(followUp: FollowUp, name: string): void {
  const { time, horizon } = followUp;
  const lost = time.length - knownRows(time.length, followUp).length;
  const observed = time.filter((value) => value >= horizon).length;
  if (lost === 0 || observed >= clamp(MIN_SHARE_OBSERVED * (lost + observed), MIN_OBSERVED, AMPLE_OBSERVED)) return;
  const usable = usableHorizon(time);
  const example = usable === undefined ? '' : `, such as ${usable}`;
  throw new OpenQuestion({
    code: 'horizon-too-long',
    message: `At a horizon of ${horizon}, ${counted(observed, 'patient')} of ${time.length.toLocaleString('en-US')} ${observed === 1 ? 'is' : 'are'} still observed, which is too few to tell the risk by then. Give a shorter --horizon${example}. It is in the unit of ${quoted([name])}.`,
    columns: [name],
    answers: usable === undefined ? [] : [{ label: `Use a horizon of ${usable}`, settings: { horizon: usable } }],
  });
}

export function readFollowUp(
  column: RawColumn,
  lines: Int32Array,
  settings: ColumnSettings,
  known: Omit<FollowUp, 'time'>,
): FollowUp {
  const followUp = { time: readTimes(column, lines, settings), ...known };
  checkHorizon(followUp, column.name);
  return followUp;
}

export function summariseFollowUp(followUp: FollowUp, name: string): DataSummary['followUp'] {
  const { time, ending, horizon } = followUp;
  const ended = (how: number): number =>
    where(time.length, (row) => ending[row] === how && time[row] <= horizon).length;
  return {
    time: name,
    horizon,
    events: ended(ENDING.event),
    competing: ended(ENDING.competing),
    censored: time.length - knownRows(time.length, followUp).length,
  };
}
