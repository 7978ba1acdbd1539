import { clamp, logit, mean, range, sigmoid, take } from '../core/numbers.ts';
import { createRandom, sampleRows } from '../core/random.ts';
import type { Scorer, TrainedModel } from '../model/model.ts';
import type { FieldProfile } from '../model/profile.ts';
import type { Notice } from '../results/summary.ts';
import { finePercent, grouped } from '../text/figures.ts';
import { percent, quoted } from '../text/messages.ts';
import { referenceOf } from './reference.ts';
import { describeShift, mostChangedLevel, type Shift } from './shift.ts';
import { clearZ, hasClearlyShifted, type Sizes, zOfShownShares } from './significance.ts';
import { type Compared, type Undoing, undoGaps, undoShift } from './undo.ts';

/** A shift matters from this far in log-odds, which is about a tenth of a small risk. */
export const MIN_EFFECT = 0.1;

const MAX_ROWS = 10_000;
/** Rows that are scored again to weigh the shifts, for all inputs together and for each. */
const ROWS_TO_SCORE = 6000;
const [MIN_ROWS_PER_INPUT, MAX_ROWS_PER_INPUT] = [100, 400];

/** Patients whom the model can score, with their risks. */
export interface Recent {
  columns: Float64Array[];
  risk: Float64Array;
  /** Fewer than the rows, where patients have several. */
  patients: number;
}

export interface InputShift extends Shift {
  /** How far the shift of the known values moves the mean risk, in log-odds. */
  effect: number;
  /** How far the further gaps move a patient's risk, up or down, in log-odds and averaged over all patients. */
  gapEffect: number;
  /** What is both beyond chance and large enough to matter. */
  matters: ('values' | 'gaps')[];
}

function recentRows({ columns, risk, patients }: Recent, rows: Int32Array): Recent {
  return {
    columns: columns.map((column) => take(column, rows)),
    risk: take(risk, rows),
    patients: Math.min(patients, rows.length),
  };
}

/** Each patient's risk less what it would be with the change undone. */
function movesOf(scorer: Scorer, recent: Recent, input: number, { rows, values }: Undoing): Float64Array {
  if (rows.length === 0) return Float64Array.of(0);
  const { columns, risk } = recentRows(recent, rows);
  return scorer.risks(columns.with(input, values)).map((undone, at) => risk[at] - undone);
}

export function sizeOf({ effect, gapEffect }: InputShift): number {
  return Math.max(Math.abs(effect), gapEffect);
}

/** How each input has shifted, the one that moves the risk most first. */
export function weighShifts(model: TrainedModel, scorer: Scorer, all: Recent): InputShift[] {
  const { fields } = model;
  const recent = recentRows(all, sampleRows(range(all.risk.length), MAX_ROWS, createRandom(1, 'shifts')));
  const reference = referenceOf(model);
  const sizes: Sizes = [reference.patients, recent.patients];
  const most = clamp(Math.floor(ROWS_TO_SCORE / fields.length), MIN_ROWS_PER_INPUT, MAX_ROWS_PER_INPUT);
  const meanRisk = mean(recent.risk);

  const shifts = describeShift(fields, reference.inputs, recent.columns).map((shift, input): InputShift => {
    const compared: Compared = {
      field: fields[input],
      column: recent.columns[input],
      before: shift.training,
      now: shift.here,
    };
    const [ofValues, ofGaps] = [undoShift(compared, most), undoGaps(compared, most)];
    const undoneRisk = meanRisk - ofValues.share * mean(movesOf(scorer, recent, input, ofValues));
    const effect = logit(meanRisk) - logit(undoneRisk, 1e-4);
    const gapMove = ofGaps.share * mean(movesOf(scorer, recent, input, ofGaps).map(Math.abs));
    const gapEffect = gapMove / (meanRisk * (1 - meanRisk));

    const matters: InputShift['matters'] = [];
    if (Math.abs(effect) >= MIN_EFFECT && hasClearlyShifted(compared, sizes, fields.length)) matters.push('values');
    const hasMoreGaps = zOfShownShares(shift.training.missing, shift.here.missing, sizes) >= clearZ(fields.length);
    if (gapEffect >= MIN_EFFECT && hasMoreGaps) matters.push('gaps');
    return { ...shift, effect: Number(effect.toFixed(3)), gapEffect: Number(gapEffect.toFixed(3)), matters };
  });
  return shifts.sort((a, b) => sizeOf(b) - sizeOf(a));
}

function valuesText(shift: InputShift, when: string): string {
  const { levels, training, here } = shift;
  if (levels) {
    const level = mostChangedLevel(shift);
    const [now, before] = [here, training].map(({ shares = [] }) => percent(shares[level]));
    return `${quoted([levels[level]])} is ${now} of its values, against ${before} ${when}`;
  }
  const short = (value = 0): string => grouped(Number(value.toPrecision(3)));
  const moments = (profile: FieldProfile): string => `${short(profile.mean)} (SD ${short(profile.deviation)})`;
  return `its mean is ${moments(here)}, against ${moments(training)} ${when}`;
}

/** A notice for each shift that matters. `meanRisk` is that of the recent patients. */
export function shiftNotices(model: TrainedModel, shifts: InputShift[], meanRisk: number): Notice[] {
  const { when } = referenceOf(model);
  return shifts.flatMap((shift) => {
    const name = quoted([shift.name]);
    const undone = sigmoid(logit(meanRisk) - shift.effect);
    const messages = {
      values: () =>
        `${name} has shifted: ${valuesText(shift, when)}. That takes the mean risk from ${finePercent(undone)} to ${finePercent(meanRisk)}. If it is now recorded differently, mend the export; if the patients differ, check the risks against their outcomes.`,
      gaps: () =>
        `${name} is missing for ${percent(shift.here.missing)} of the patients, against ${percent(shift.training.missing)} ${when}, so their risks are less exact. Restore it in the export, or train a model without it.`,
    };
    return shift.matters.map((what) => ({ code: 'input-shift', message: messages[what](), columns: [shift.name] }));
  });
}
