import type { Cohort } from '../core/cohort.ts';
import { range, sum } from '../core/numbers.ts';
import { type Target, targetRows } from '../core/target.ts';
import type { Verdicts } from '../results/held-out.ts';
import { aucOf, ranksWithin } from './ranking.ts';
import { groupLimit, type Scored } from './scored.ts';
import { noiseShare } from './training-variation.ts';

/** One array from each pass, end to end. */
function joinPasses(passes: ArrayLike<number>[]): Float64Array {
  const joined = new Float64Array(sum(passes.map(({ length }) => length)));
  for (const [pass, values] of passes.entries()) joined.set(values, pass * values.length);
  return joined;
}

/** The answers of one or more passes of cross-validation. Every figure made from them is the passes' average. */
export function heldOutScored(
  cohort: Pick<Cohort, 'fields' | 'groups' | 'sites'>,
  target: Target,
  passes: Verdicts[],
): Scored {
  const rows = cohort.groups.length;
  const rowOfEntry = range(rows * passes.length).map((entry) => entry % rows);
  const { outcome, weight: whole } = targetRows(target, rowOfEntry);
  const pooled = { outcome, weight: whole.map((weight) => weight / passes.length) };
  const folds = new Int32Array(joinPasses(passes.map((pass) => pass.folds)));
  const foldsInPass = groupLimit(folds);
  const models = folds.map((fold, entry) => fold + foldsInPass * Math.floor(entry / rows));
  const risk = joinPasses(passes.map((pass) => pass.risk));
  const score = ranksWithin(models, pooled, risk);
  return {
    ...pooled,
    groups: rowOfEntry.map((row) => cohort.groups[row]),
    risk,
    flagged: new Uint8Array(joinPasses(passes.map((pass) => pass.flagged))),
    score,
    training: {
      passes: passes.length,
      models,
      noiseShare: noiseShare(cohort, target, aucOf(pooled, score)),
      isBySite: cohort.sites !== undefined,
    },
  };
}
