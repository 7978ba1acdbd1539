import { openStore } from '../../shared/store/open.ts';
import { listRuns, type RunStatus } from '../../shared/store/runs.ts';
import { toJson } from '../../shared/store/store.ts';
import { alignColumns, printable } from '../terminal.ts';

export interface RunsOptions {
  store: string;
  name?: string;
  limit?: number;
  json?: boolean;
}

function outcomeOf({ state, version, promoted, progress = '', cause }: RunStatus): string {
  if (state === 'succeeded') return `version ${version}, ${promoted ? 'promoted' : 'held back'}`;
  return cause?.message ?? progress;
}

export async function printRuns({ store: location, name, limit, json }: RunsOptions): Promise<void> {
  const store = await openStore(location);
  const reconciled = async (run: RunStatus) =>
    run.state === 'running' && run.executionArn ? (await import('./reconcile.ts')).reconcile(store, run) : run;
  const runs = await Promise.all((await listRuns(store, { name, limit })).map(reconciled));
  if (json) return void process.stdout.write(toJson(runs));
  if (runs.length === 0) {
    const of = name === undefined ? '' : ` of "${name}"`;
    return console.error(printable(`${location} has no runs${of}. "strokecast train FILE" starts one.`));
  }
  const rows = runs.map((run) => {
    const started = run.startedAt.slice(0, 16).replace('T', ' ');
    return [run.id, started, run.name, run.file, run.state, outcomeOf(run)];
  });
  console.log(alignColumns([['Run', 'Started (UTC)', 'Model', 'File', 'State', 'Outcome'], ...rows]).join('\n'));
}
