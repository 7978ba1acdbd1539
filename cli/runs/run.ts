import { openStore } from '../../shared/store/open.ts';
import { listRuns, type RunStatus } from '../../shared/store/runs.ts';
import { minuteOf } from '../../shared/text/figures.ts';
import { printable } from '../../shared/text/messages.ts';
import type { JsonOptions } from '../options.ts';
import { alignColumns, printResult, sections } from '../terminal.ts';

interface RunsOptions extends JsonOptions {
  store: string;
  name?: string;
  limit?: number;
}

const HEADING = ['Run', 'Started (UTC)', 'Model', 'File', 'State', 'Outcome'];

function outcomeOf({ state, version, promoted, progress = '', cause }: RunStatus): string {
  if (state === 'succeeded') return `version ${version}, ${promoted ? 'promoted' : 'held back'}`;
  return cause?.message ?? progress;
}

function rowOf(status: RunStatus): string[] {
  return [status.id, minuteOf(status.startedAt), status.name, status.file, status.state, outcomeOf(status)];
}

export async function run(options: RunsOptions): Promise<void> {
  const { name, limit } = options;
  const store = await openStore(options.store);
  async function reconciled(status: RunStatus): Promise<RunStatus> {
    if (status.state !== 'running' || !status.executionArn) return status;
    const { reconcile } = await import('../runner/reconcile.ts');
    return reconcile(store, status);
  }
  const runs = await Promise.all((await listRuns(store, { name, limit })).map(reconciled));
  if (runs.length === 0 && !options.json) {
    const of = name === undefined ? '' : ` of "${name}"`;
    return console.error(printable(`${options.store} has no runs${of}. "strokecast train FILE" starts one.`));
  }
  printResult(options, runs, () => sections(alignColumns([HEADING, ...runs.map(rowOf)])));
}
