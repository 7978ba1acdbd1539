import type { Cohort } from '../core/cohort.ts';
import type { HeldOut, HeldOutMember, Selection } from '../results/held-out.ts';
import type { Estimate } from '../results/summary.ts';
import { difference, interval, type Resamples } from './bootstrap.ts';
import { measureFit } from './calibration.ts';
import { measureRanking } from './ranking.ts';

interface Quality {
  auc: Estimate;
  brier: Estimate;
}

/** What each part of training contributed, on the held-out rows. */
export interface EnsembleFigures {
  members: (Omit<HeldOutMember, 'risk'> & Quality)[];
  stack: Quality;
  /** One member's AUC with and without a stage; the gain's interval is paired. */
  stages: { stage: 'resampling' | 'selection'; member: string; with: Estimate; without: Estimate; gain: Estimate }[];
  /** One per outer fold, then the served model's. */
  selections: Selection[];
  /** In how many outer folds each column was chosen, and whether the served model chose it. */
  chosen: { name: string; folds: number; served: boolean }[];
}

export function assessEnsemble({ outcome, fields }: Cohort, heldOut: HeldOut, resamples: Resamples): EnsembleFigures {
  const aucOf = (scores: Float64Array) => measureRanking(outcome, scores, resamples).auc;
  const quality = (risk: Float64Array): Quality => ({
    auc: interval(aucOf(risk)),
    brier: interval(measureFit(outcome, risk, resamples).brier),
  });
  const masks = heldOut.selections.map((selection) => new Set(selection.selected));
  const served = masks.pop();
  return {
    members: heldOut.members.map(({ risk, ...member }) => ({ ...member, ...quality(risk) })),
    stack: quality(heldOut.stack),
    stages: heldOut.stages.map((stage) => {
      const [applied, skipped] = [aucOf(stage.with), aucOf(stage.without)];
      return { ...stage, with: interval(applied), without: interval(skipped), gain: difference(applied, skipped) };
    }),
    selections: heldOut.selections,
    chosen: fields
      .map(({ name }) => ({
        name,
        folds: masks.filter((mask) => mask.has(name)).length,
        served: served?.has(name) ?? false,
      }))
      .sort((a, b) => b.folds - a.folds || Number(b.served) - Number(a.served)),
  };
}
