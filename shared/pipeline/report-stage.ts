import { toBytes } from '../core/bytes.ts';
import { columnsFor } from '../evaluate/describe.ts';
import { commonFigures, type TrainingFigures } from '../report/figures.ts';
import { renderReport } from '../report/report.ts';
import { handovers, type Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import { toJson } from '../store/store.ts';
import { takeFingerprints } from '../validation/fingerprints.ts';
import { assessed } from './evaluate-stage.ts';

/** Writes the run's report, its figures and the version's fingerprints. */
export async function reportRun(work: Work): Promise<void> {
  const [{ name, file, dataHash, data, settings }, cohort, { heldOut }, { model, warnings }, assessment] =
    await Promise.all([
      work.read(handovers.input),
      work.read(handovers.cohort),
      work.read(handovers.trained),
      work.read(handovers.evaluated),
      work.read(assessed),
    ]);
  const figures: TrainingFigures = {
    kind: 'training',
    ...commonFigures({ model, name, file, dataHash, data, warnings, cohort, risk: heldOut.risk }),
    settings,
    ...assessment,
  };
  const fingerprints = takeFingerprints({ ...cohort, columns: columnsFor(model.fields, cohort) });
  await Promise.all([
    work.store.write(keys.runReport(work.runId), renderReport(figures)),
    work.store.write(keys.runFigures(work.runId), toJson(figures)),
    work.store.create(keys.fingerprints(name, model.version), toBytes(fingerprints)),
  ]);
}
