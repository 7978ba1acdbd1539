import { profileCohort } from '../drift/profile-cohort.ts';
import { assessEnsemble } from '../evaluate/ensemble.ts';
import { type EvaluationFigures, evaluateScored } from '../evaluate/evaluation.ts';
import { heldOutScored } from '../evaluate/held-out.ts';
import { measureMetrics } from '../evaluate/metrics.ts';
import { linesOf, rivalOf } from '../evaluate/performance.ts';
import { sealModel } from '../model/file.ts';
import { targetOf } from '../outcome/target-of.ts';
import type { TrainingFigures } from '../report/figures.ts';
import { type Artifact, handovers, type Work } from '../run/work.ts';

/** The report's figures that have intervals. They are made together, on one set of resamples. */
export const assessed = 'assessed' as Artifact<EvaluationFigures & Pick<TrainingFigures, 'logistic' | 'ensemble'>>;

/** Turns `handovers.trained` into `handovers.evaluated`. */
export async function evaluateRun(work: Work): Promise<void> {
  await work.once(handovers.evaluated, async () => {
    const [{ settings, warnings }, cohort, { model, heldOut, notices }] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(handovers.trained),
    ]);
    const target = targetOf(cohort);
    const passes = [heldOut, ...(heldOut.repeats ?? [])];
    const context = { cohort, threshold: model.threshold, settings };
    const evaluation = evaluateScored(heldOutScored(cohort, target, passes), context, heldOut.temporal);
    const { figures, measured, resamples } = evaluation;

    const ofLogistic = heldOutScored(
      cohort,
      target,
      passes.map((pass) => pass.logistic),
    );
    const logistic = measureMetrics(ofLogistic, resamples);
    const thresholds = figures.performance.thresholds.map((row) => row.threshold);
    await work.once(assessed, () => ({
      ...figures,
      logistic: rivalOf(measured, logistic, linesOf(ofLogistic, thresholds, resamples)),
      ensemble: assessEnsemble({ cohort, target, heldOut, passes, measured, resamples }),
    }));
    return {
      model: sealModel({ ...model, ...profileCohort(model, cohort, heldOut.risk, settings) }, evaluation.metrics),
      logistic: logistic.metrics,
      ...evaluation.comparisons,
      warnings: [...warnings, ...notices, ...evaluation.warnings],
    };
  });
}
