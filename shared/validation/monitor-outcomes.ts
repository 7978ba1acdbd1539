import { type Cohort, cohortRows } from '../core/cohort.ts';
import { isInputError } from '../core/errors.ts';
import { take, where } from '../core/numbers.ts';
import { createRandom } from '../core/random.ts';
import { targetRows } from '../core/target.ts';
import { countEvents, type EventCount } from '../drift/event-rate.ts';
import { outcomeFindings } from '../drift/outcome-findings.ts';
import type { Calendar } from '../drift/periods.ts';
import { countPatients, groupLimit, hasEnoughOfEach } from '../evaluate/scored.ts';
import { createScorer } from '../model/scorer.ts';
import type { Metrics, Notice } from '../results/summary.ts';
import { readCohortAs } from '../table/read-cohort.ts';
import { nameKey } from '../table/words.ts';
import { counted } from '../text/messages.ts';
import { measured, scoredOf } from './labelled.ts';
import { findNewPatients, overlapNotices, readFingerprints } from './new-patients.ts';
import type { CheckRequest } from './request.ts';

/** Further rows would only narrow intervals that are already far narrower than any change that matters. */
const MAX_ROWS = 100_000;

export interface Outcomes {
  rows: number;
  count: EventCount;
  metrics: Metrics | null;
  /** By the start of the period. */
  byPeriod: Map<number, EventCount>;
}

export interface OutcomeCheck {
  outcomes?: Outcomes;
  findings: Notice[];
  notices: Notice[];
}

/** Whole patients, drawn evenly from the rows. */
function thinned(cohort: Cohort, seed: number): Cohort {
  const { groups } = cohort;
  if (groups.length <= MAX_ROWS) return cohort;
  const { float } = createRandom(seed, 'monitor');
  const lots = Float64Array.from({ length: groupLimit(groups) }, float);
  return cohortRows(
    cohort,
    where(groups.length, (row) => lots[groups[row]] < MAX_ROWS / groups.length),
  );
}

function measureOutcomes({ model, settings }: CheckRequest, cohort: Cohort, calendar?: Calendar): Outcomes {
  const { groups, dates } = cohort;
  const risk = createScorer(model).risks(cohort.columns);
  const scored = scoredOf({ cohort, risk }, model.threshold);
  const rowsPerPatient = risk.length / countPatients(groups);

  const byPeriod = new Map<number, EventCount>();
  const starts = calendar && dates?.map(calendar.startOfDay);
  for (const { start } of (starts && calendar?.periods) ?? []) {
    const rows = where(risk.length, (row) => starts?.[row] === start);
    byPeriod.set(start, countEvents(targetRows(scored, rows), take(risk, rows), rowsPerPatient));
  }
  return {
    rows: risk.length,
    count: countEvents(scored, risk, rowsPerPatient),
    metrics: hasEnoughOfEach(scored) ? measured(scored, settings.seed).metrics : null,
    byPeriod,
  };
}

async function checkLabelled(request: CheckRequest, calendar?: Calendar): Promise<OutcomeCheck> {
  const { model, source, settings } = request;
  const { cohort: all, warnings } = await readCohortAs(source, model, settings);
  const cohort = thinned(all, settings.seed);
  const fresh = findNewPatients(await readFingerprints(request), cohort);
  const notices = [...overlapNotices(fresh, 'Their outcomes were left out.'), ...warnings];
  if (cohort !== all) {
    const message = `The table is large, so outcomes were judged on a sample of ${counted(cohort.groups.length, 'row')}.`;
    notices.unshift({ code: 'sampled', message });
  }
  if (fresh.rows.length === 0) return { findings: [], notices };
  const outcomes = measureOutcomes(request, cohortRows(cohort, fresh.rows), calendar);
  return { outcomes, findings: outcomeFindings(model, outcomes.count, outcomes.metrics), notices };
}

/** Outcomes come late, so a column that is absent, empty or not yet usable does not stop the rest of the check. */
export async function checkOutcomes(
  request: CheckRequest,
  names: string[],
  calendar?: Calendar,
): Promise<OutcomeCheck> {
  const { model, settings } = request;
  const target = nameKey(settings.target ?? model.outcome.target);
  // Whoever names another outcome than the model's should hear that it is absent.
  const isExpected = target !== nameKey(model.outcome.target) || names.some((name) => nameKey(name) === target);
  if (!isExpected) return { findings: [], notices: [] };
  try {
    return await checkLabelled(request, calendar);
  } catch (error) {
    if (!isInputError(error)) throw error;
    const message = `Only the inputs were checked, since the outcomes cannot be used. ${error.message}`;
    return { findings: [], notices: [{ code: 'outcomes-not-used', message }] };
  }
}
