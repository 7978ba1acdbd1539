import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { writeScratch } from '../data/held-out.ts';
import { strokeModel } from '../data/stroke-model.ts';
import { COMMAND } from '../harness/command.ts';
import { atLeast, atMost, measured, section } from '../harness/markdown.ts';
import { peakMegabytes } from '../harness/memory.ts';
import { bundled, start } from '../harness/processes.ts';
import type { Suite } from '../harness/suite.ts';
import type { Load, LoadJob } from '../ours/load.ts';

const CONNECTIONS = 16;
const EXPLAINED_PATIENTS = 100;

/** Whether all of the process's threads, the collector's too, are now held to one core. */
function pinToOneCore(pid: number): boolean {
  if (process.platform !== 'linux') return false;
  const core = /Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1] ?? '0';
  return spawnSync('taskset', ['--all-tasks', '--cpu-list', '--pid', core, String(pid)]).status === 0;
}

async function applyLoad(job: LoadJob): Promise<Load> {
  const { nextLine } = start(process.execPath, [await bundled('ours/load.ts'), JSON.stringify(job)]);
  return JSON.parse(await nextLine());
}

/** Serves a store from one core, and applies one load for each count of explained patients. */
export async function underLoad(
  command: string,
  store: string,
  patients: object[],
  seconds: number,
  explained: number[],
): Promise<{ loads: Load[]; isPinned: boolean; megabytes: number }> {
  const server = start(process.execPath, [command, 'serve', '--store', store, '--port', '0']);
  const pid = server.child.pid as number;
  try {
    const port = Number(new URL(await server.nextLine()).port);
    const job = {
      port,
      patients: writeScratch('patients.json', JSON.stringify(patients)),
      connections: CONNECTIONS,
      seconds,
    };
    const isPinned = pinToOneCore(pid);
    const loads: Load[] = [];
    for (const count of explained) loads.push(await applyLoad({ ...job, explained: count }));
    return { loads, isPinned, megabytes: peakMegabytes(pid) };
  } finally {
    server.child.kill();
    await server.ended;
  }
}

export const serve: Suite = async (options) => {
  const { store, source, patients } = await strokeModel(options);
  const seconds = options.quick ? 0.5 : 6;
  const { loads, isPinned, megabytes } = await underLoad(COMMAND, store, patients, seconds, [0, EXPLAINED_PATIENTS]);
  const [alone, beside] = loads;
  const method = `The model of ${source.name}, served by one process${isPinned ? ' that is held to one core' : ''}. A
    second process sends single patients over ${CONNECTIONS} keep-alive connections for ${seconds} s, after a
    warm-up. Then it does so again, while one more connection keeps asking for explanations of ${EXPLAINED_PATIENTS}
    patients.`;
  return section('`serve`', method, [
    measured('Requests a second', alone.perSecond, '', atLeast, 2000),
    measured('Median', alone.median, ' ms'),
    measured('99th percentile', alone.p99, ' ms', atMost, 20),
    measured('Beside batches: requests a second', beside.perSecond, ''),
    measured('Beside batches: 99th percentile', beside.p99, ' ms', atMost, 20),
    measured('Beside batches: longest wait', beside.longest, ' ms'),
    measured('An explained batch, under that load', (beside.batch ?? Number.NaN) / 1000, ' s'),
    measured('Peak memory', megabytes, ' MB'),
  ]);
};
