import { logit, mean, standardDeviation } from '../core/numbers.ts';
import type { Scorer, TrainedModel } from '../model/model.ts';
import { CALIBRATED } from '../results/bounds.ts';
import type { Notice } from '../results/summary.ts';
import { finePercent } from '../text/figures.ts';
import { percent } from '../text/messages.ts';
import { type InputShift, type Recent, shiftNotices, weighShifts } from './input-shifts.ts';
import { columnsOf, isSound } from './readings.ts';
import { referenceOf } from './reference.ts';
import { zOfShares } from './significance.ts';
import { unitChanges } from './unit-changes.ts';
import type { SampledPatient } from './watcher.ts';

/** Any table has a few wild values and unknown levels. */
const USUAL_SHARE_REFUSED = 0.02;
const MIN_Z = 3.3;
const MAX_CAUSES = 3;

export interface InputFindings {
  shifts: InputShift[];
  findings: Notice[];
}

/** A model with what is needed to judge its inputs. `keep` names the columns whose units are not in doubt. */
export interface Judge {
  model: TrainedModel;
  scorer: Scorer;
  keep: string[];
}

/** Many small shifts, or a change in how the inputs go together, can move the risks where no one input does. */
function riskShift(model: TrainedModel, { risk, patients }: Recent): Notice[] {
  const expected = referenceOf(model);
  const [before, now] = [expected.risk.mean, mean(risk)];
  const oddsRatio = Math.exp(logit(now) - logit(before));
  if (oddsRatio >= CALIBRATED.low && oddsRatio <= CALIBRATED.high) return [];
  const deviation = Math.max(standardDeviation(risk), expected.risk.deviation ?? before);
  if (Math.abs(now - before) < MIN_Z * deviation * Math.sqrt(1 / patients + 1 / expected.patients)) return [];
  const message = `The mean risk is ${finePercent(now)}, against ${finePercent(before)} ${expected.when}, though no one input accounts for it. Check how the patients were chosen, and check the risks against their outcomes.`;
  return [{ code: 'risk-shift', message }];
}

/** `raw` has the patients' numbers before any was refused, since the refused ones show a changed unit best. */
export function judgeInputs({ model, scorer, keep }: Judge, recent: Recent, raw = recent.columns): InputFindings {
  const units = unitChanges(model, { fields: model.fields, columns: raw }, keep);
  if (recent.risk.length === 0) return { shifts: [], findings: units };
  const shifts = weighShifts(model, scorer, recent);
  const unexplained = shifts.filter(({ name }) => !units.some(({ columns }) => columns?.includes(name)));
  const findings = [...units, ...shiftNotices(model, unexplained, mean(recent.risk))];
  return { shifts, findings: findings.length > 0 ? findings : riskShift(model, recent) };
}

function countDifferent(sample: SampledPatient[]): number {
  return new Set(sample.map(({ id }, row) => id || row)).size;
}

function refusals(sample: SampledPatient[]): Notice[] {
  const refused = sample.filter((patient) => !isSound(patient));
  const share = refused.length / sample.length;
  if (share < 1 && zOfShares(USUAL_SHARE_REFUSED, share, [Infinity, countDifferent(sample)]) < MIN_Z) return [];
  const causes = new Map<string, { message: string; rows: number }>();
  for (const { field, message } of refused.flatMap(({ faults }) => faults)) {
    const cause = causes.get(field) ?? { message, rows: 0 };
    cause.rows++;
    causes.set(field, cause);
  }
  const commonest = [...causes].sort(([, a], [, b]) => b.rows - a.rows).slice(0, MAX_CAUSES);
  const texts = commonest.map(([, { message }]) => message).join(' ');
  return [
    {
      code: 'refused-rows',
      message: `${percent(share)} of the rows cannot be scored. ${texts} Mend the export, or train a model on such patients.`,
      columns: commonest.map(([field]) => field).filter(Boolean),
    },
  ];
}

export function recentOf(model: TrainedModel, sample: SampledPatient[]): Recent {
  const scored = sample.filter(isSound);
  return {
    columns: columnsOf(scored, model.fields),
    risk: Float64Array.from(scored, ({ risk }) => risk as number),
    patients: countDifferent(scored),
  };
}

/** What has changed in a sample of a table's rows, refused ones included. */
export function judgeSample(judge: Judge, sample: SampledPatient[]): InputFindings {
  const { model } = judge;
  const { shifts, findings } = judgeInputs(judge, recentOf(model, sample), columnsOf(sample, model.fields));
  return { shifts, findings: [...findings, ...refusals(sample)] };
}
