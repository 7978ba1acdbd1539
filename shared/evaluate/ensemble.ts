import type { Cohort } from '../core/cohort.ts';
import type { Target } from '../core/target.ts';
import type { HeldOut, HeldOutMember, Pass, Selection } from '../results/held-out.ts';
import type { Estimate } from '../results/summary.ts';
import type { Resamples } from './bootstrap.ts';
import { heldOutScored } from './held-out.ts';
import { difference, positiveInterval } from './intervals.ts';
import { aucInterval, measureQuality, type Quality } from './metrics.ts';

type Standing = Record<'auc' | 'brier', Estimate>;

/** What each part of training contributed, on the held-out rows. Differences are paired. */
export interface EnsembleFigures {
  members: (Omit<HeldOutMember, 'risk'> & Standing)[];
  stack: Standing;
  /** The model's figures less those of its member `splines`, which is what `--simple` would serve. */
  overSimple: Standing | null;
  /** One member's AUC with a stage, less that without it. */
  stages: { stage: 'resampling' | 'selection'; member: string; gain: Estimate }[];
  /** One per outer fold, then the served model's. */
  selections: Selection[];
  /** In how many outer folds each column was chosen, and whether the served model chose it. */
  chosen: { name: string; label: string; folds: number; served: boolean }[];
}

interface Run {
  cohort: Cohort;
  target: Target;
  heldOut: HeldOut;
  passes: Pass[];
  measured: Quality;
  resamples: Resamples;
}

function chosenColumns({ fields }: Cohort, selections: Selection[]): EnsembleFigures['chosen'] {
  const masks = selections.map((selection) => new Set(selection.selected));
  const served = masks.pop();
  const chosen = fields.map(({ name, label = name }) => ({
    name,
    label,
    folds: masks.filter((mask) => mask.has(name)).length,
    served: served?.has(name) ?? false,
  }));
  return chosen.sort((a, b) => b.folds - a.folds || Number(b.served) - Number(a.served));
}

/** Only the first pass tries members without a stage. */
function stageGains({ cohort, target, heldOut, resamples }: Run): EnsembleFigures['stages'] {
  const aucOf = (risk: Float64Array): Quality['auc'] =>
    measureQuality(heldOutScored(cohort, target, [{ ...heldOut, risk }]), resamples).auc;
  return heldOut.stages.map(({ stage, member, ...scores }) => ({
    stage,
    member,
    gain: difference(aucOf(scores.with), aucOf(scores.without)),
  }));
}

export function assessEnsemble(run: Run): EnsembleFigures {
  const { cohort, target, heldOut, passes, measured, resamples } = run;
  const assess = (riskOf: (pass: Pass) => Float64Array): { quality: Quality; standing: Standing } => {
    const verdicts = passes.map((pass) => ({ ...pass, risk: riskOf(pass) }));
    const scored = heldOutScored(cohort, target, verdicts);
    const quality = measureQuality(scored, resamples);
    return { quality, standing: { auc: aucInterval(scored, quality.auc), brier: positiveInterval(quality.brier) } };
  };
  const members = heldOut.members.map((_, member) => assess((pass) => pass.members[member].risk));
  const splines = members[heldOut.members.findIndex(({ name }) => name === 'splines')]?.quality;
  return {
    members: heldOut.members.map(({ risk: _, ...member }, place) => ({ ...member, ...members[place].standing })),
    stack: assess((pass) => pass.stack).standing,
    overSimple:
      splines && members.length > 1
        ? { auc: difference(measured.auc, splines.auc), brier: difference(measured.brier, splines.brier) }
        : null,
    stages: stageGains(run),
    selections: heldOut.selections,
    chosen: chosenColumns(cohort, heldOut.selections),
  };
}
