import { profileOf } from '../drift/shift.ts';
import { fewer, resamplePatients } from '../evaluate/bootstrap.ts';
import { columnsFor } from '../evaluate/describe.ts';
import { assessEnsemble } from '../evaluate/ensemble.ts';
import { assess, assessBaseline } from '../evaluate/performance.ts';
import { assessSubgroups } from '../evaluate/subgroups.ts';
import { sealModel } from '../model/file.ts';
import type { TrainingFigures } from '../report/figures.ts';
import { type Artifact, handovers, type Work } from '../run/work.ts';

/** The report's figures that have intervals. They are made together, on one set of resamples. */
export const assessed = 'assessed' as Artifact<
  Pick<TrainingFigures, 'performance' | 'logistic' | 'subgroups' | 'ensemble'>
>;

/** Turns `handovers.trained` into `handovers.evaluated`. */
export async function evaluateRun(work: Work): Promise<void> {
  await work.once(handovers.evaluated, async () => {
    const [{ settings, warnings }, cohort, { model, heldOut, notices }] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(handovers.trained),
    ]);
    const { outcome, groups } = cohort;
    const scored = { outcome, groups, risk: heldOut.risk, flagged: heldOut.flagged };
    const resamples = resamplePatients(groups, settings.seed);
    const own = assess(scored, resamples);
    const logistic = assessBaseline({ outcome, groups, ...heldOut.logistic }, own, resamples);
    await work.once(assessed, () => ({
      performance: own.performance,
      logistic,
      subgroups: assessSubgroups(scored, cohort, settings),
      ensemble: assessEnsemble(cohort, heldOut, fewer(resamples)),
    }));
    const profile = columnsFor(model.fields, cohort).map((column, index) => profileOf(model.fields[index], column));
    return {
      model: sealModel({ ...model, profile }, own.performance.metrics),
      logistic: logistic.metrics,
      warnings: [...warnings, ...notices],
    };
  });
}
