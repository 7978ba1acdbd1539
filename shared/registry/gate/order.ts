import type { Notice } from '../../results/summary.ts';
import type { LogEntry } from '../served.ts';

/** When an offer began. */
export interface Beginning {
  /** In ISO 8601. */
  uploadedAt: string;
  /** How many entries the log had then. An upload to a bucket cannot know. */
  logAtStart?: number;
}

/** AWS refuses a request from a clock that is further off than this. */
const MAX_CLOCK_SKEW_MS = 15 * 60_000;

/** Whether the entry is a later choice than the offer, which must then not undo it. */
export function isLaterChoice(entry: LogEntry, { uploadedAt, logAtStart }: Beginning): boolean {
  const asOf = Date.parse(entry.asOf);
  if (asOf <= Date.parse(uploadedAt)) return false;
  // What was in the log already came first, whatever its clock said. So did what claims a time that is yet to come.
  return logAtStart === undefined ? asOf <= Date.now() + MAX_CLOCK_SKEW_MS : entry.number > logAtStart;
}

export function superseded({ version, runId, asOf }: LogEntry): Notice {
  const choice = runId === null ? 'was promoted by hand' : 'comes from a newer upload';
  return {
    code: 'superseded',
    message: `This run is superseded: the served version, ${version}, ${choice} (${asOf}). Promote this one if it should be served instead.`,
  };
}
