import { publishVersion } from '../registry/publish.ts';
import { markHeldBack } from '../report/held-back.ts';
import type { Summary } from '../results/summary.ts';
import { handovers, type Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import type { RunStatus } from '../store/runs.ts';
import { readJson, toJson } from '../store/store.ts';

/** Offers the run's model to the gate, and writes `summary.json`. Safe to repeat. */
export async function promoteRun(work: Work): Promise<Summary> {
  const { store, runId } = work;
  const finished = await readJson<Summary>(store, keys.summary(runId));
  if (finished) return finished;

  const [{ name, ...input }, patients, evaluated, status, page] = await Promise.all([
    work.read(handovers.input),
    work.read(handovers.cohort),
    work.read(handovers.evaluated),
    readJson<RunStatus>(store, keys.status(runId)),
    store.read(keys.runReport(runId)),
  ]);
  const { model, logistic, warnings, sites, temporal, baseline } = evaluated;
  const { startedBy: by = 'an upload to the bucket', logAtStart } = status ?? {};
  const report = new TextDecoder().decode(page);
  const offer = { ...input, model, warnings, patients, report, runId, by, logAtStart };
  const published = await publishVersion(store, name, offer);
  const marked = markHeldBack(report, published.heldBack);
  if (marked !== report) await store.write(keys.runReport(runId), marked);

  const summary: Summary = {
    runId,
    name,
    data: input.data,
    fields: model.fields.map((field) => field.name),
    selected: model.selected,
    threshold: model.threshold,
    metrics: model.metrics,
    logistic,
    sites,
    temporal,
    baseline,
    ...published,
    paths: { ...published.paths, report: store.locate(keys.runReport(runId)) },
  };
  await store.write(keys.summary(runId), toJson(summary));
  return summary;
}
