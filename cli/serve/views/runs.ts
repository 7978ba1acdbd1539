import type { Summary } from '../../../shared/results/summary.ts';
import type { RunStatus } from '../../../shared/store/runs.ts';
import type { ShownRun, Standing } from '../shown.ts';
import { isSameMatter } from './inspection.ts';

const STANDINGS: Record<RunStatus['state'], Standing> = {
  running: { tone: 'plain', text: 'Running' },
  succeeded: { tone: 'good', text: 'Finished' },
  failed: { tone: 'bad', text: 'Failed' },
};

export function showRun({ id, name, file, startedAt, state, progress, cause, version }: RunStatus): ShownRun {
  const detail = state === 'running' ? progress : cause?.message;
  return { id, name, file, startedAt, state, standing: STANDINGS[state], detail, version };
}

export function showResult({ warnings, heldBack, data }: Summary): ShownRun['result'] {
  const leftOut = data.excluded.map(({ name, reason }) => `"${name}" was left out: ${reason}.`);
  const unsaid = warnings.filter((warning) => !heldBack.some((reason) => isSameMatter(warning, reason)));
  return { findings: [...unsaid.map(({ message }) => message), ...leftOut] };
}
