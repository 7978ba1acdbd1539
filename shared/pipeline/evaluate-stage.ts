import { resamplePatients } from '../evaluate/bootstrap.ts';
import { measureMetrics } from '../evaluate/metrics.ts';
import { sealModel } from '../model/file.ts';
import { handovers, type Work } from './work.ts';

/** Turns `handovers.trained` into `handovers.evaluated`. */
export async function evaluateRun(work: Work): Promise<void> {
  await work.once(handovers.evaluated, async () => {
    const [input, { outcome, groups }, { model, heldOut, notices }] = await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(handovers.trained),
    ]);
    const resamples = resamplePatients(groups, input.settings.seed);
    const { metrics } = measureMetrics({ outcome, groups, risk: heldOut.risk, flagged: heldOut.flagged }, resamples);
    return {
      model: sealModel(model, metrics),
      logistic: measureMetrics({ outcome, groups, ...heldOut.logistic }, resamples).metrics,
      warnings: [...input.warnings, ...notices],
    };
  });
}
