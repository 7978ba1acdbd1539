import { changesFrom } from '../registry/gate/changes.ts';
import { type Candidate, reasonsToHoldBack } from '../registry/gate/hold-back.ts';
import { appendToLog, keepVersion } from '../registry/registry.ts';
import { type LogEntry, readLog } from '../registry/served.ts';
import { readVersion } from '../registry/versions.ts';
import type { Notice, Summary } from '../results/summary.ts';
import { handovers, type Work } from '../run/work.ts';
import { keys } from '../store/keys.ts';
import { readJson, type Store, toJson } from '../store/store.ts';

interface Verdict extends Pick<Summary, 'heldBack' | 'changes'> {
  entry?: Omit<LogEntry, 'number'>;
}

/** Keeps the version, runs the gate and writes `summary.json`. Safe to repeat. */
export async function promoteRun(work: Work): Promise<Summary> {
  const { store, runId } = work;
  const finished = await readJson<Summary>(store, keys.summary(runId));
  if (finished) return finished;

  const [{ name, file, uploadedAt, settings, data }, { model, logistic, warnings }, report] = await Promise.all([
    work.read(handovers.input),
    work.read(handovers.evaluated),
    store.read(keys.runReport(runId)),
  ]);
  const version = await keepVersion(store, name, model, { runId, file, uploadedAt, report });
  const { heldBack, changes } = await appendToLog(store, name, (served) =>
    judge(store, name, { version, settings, data, warnings }, served),
  );
  if (heldBack.length > 0) await store.write(keys.heldBack(name, model.version), toJson(heldBack));

  const summary: Summary = {
    runId,
    name,
    data,
    selected: model.selected,
    threshold: model.threshold,
    metrics: model.metrics,
    logistic,
    warnings,
    version: model.version,
    promoted: heldBack.length === 0,
    heldBack,
    changes,
    paths: { model: store.locate(keys.model(name, model.version)), report: store.locate(keys.runReport(runId)) },
  };
  await store.write(keys.summary(runId), toJson(summary));
  return summary;
}

async function judge(store: Store, name: string, candidate: Candidate, served: LogEntry | undefined): Promise<Verdict> {
  const { version, runId, uploadedAt } = candidate.version;
  const entry = { version, asOf: uploadedAt, runId };
  const recordOf = (logged: LogEntry | undefined) => logged && readVersion(store, name, logged.version);
  const lead = served ? Date.parse(uploadedAt) - Date.parse(served.asOf) : 1;

  if (lead <= 0) {
    // An earlier attempt may have promoted this run and died before it wrote the summary.
    const log = await readLog(store, name);
    const own = log.findIndex((logged) => logged.runId === runId);
    if (own >= 0) {
      const replaced = await recordOf(log[own - 1]);
      return { heldBack: [], changes: replaced ? changesFrom(replaced, candidate.version) : [] };
    }
  }
  const current = await recordOf(served);
  const changes = current ? changesFrom(current, candidate.version) : [];
  // Uploading the served model's file again is still a choice, which a slower run of an earlier upload must not undo.
  if (served?.version === version) return { heldBack: [], changes, entry: lead > 0 ? entry : undefined };

  const heldBack = reasonsToHoldBack(candidate, current);
  if (served && lead < 0) heldBack.push(superseded(served));
  return { heldBack, changes, entry: heldBack.length === 0 ? entry : undefined };
}

function superseded({ version, runId, asOf }: LogEntry): Notice {
  const choice = runId === null ? 'was promoted by hand' : 'comes from a newer upload';
  return {
    code: 'superseded',
    message: `This run is superseded: the served version, ${version}, ${choice} (${asOf}). Promote this one if it should be served instead.`,
  };
}
