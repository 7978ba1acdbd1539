import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { Cohort } from '../../shared/core/cohort.ts';
import { cohortCsv, OUTCOME, type Split, TIME } from '../data/cohorts.ts';
import { writeScratch } from '../data/held-out.ts';
import { startPython } from '../harness/environments.ts';
import { ROOT } from '../harness/processes.ts';
import type { Options } from '../harness/suite.ts';

export const PEERS = ['AutoGluon', 'CatBoost', 'EBM', 'ridge'];
export const SURVIVAL_PEERS = ['Cox', 'survival forest'];

const CACHE = join(ROOT, 'bench/.cache');

export function autogluonSeconds({ quick }: Options): number {
  return quick ? 15 : 60;
}

/** How a peer reads a file that `cohortCsv` wrote. */
export function layoutOf({ fields, followUp }: Cohort): object {
  const categories = fields.filter(({ kind }) => kind === 'category').map(({ name }) => name);
  return { outcome: OUTCOME, categories, ...(followUp && { time: TIME, horizon: followUp.horizon }) };
}

/** A peer's held-out risks, cached by the two files that it is given. `null` where `--cached` finds none. */
export async function peerRisks(peer: string, split: Split, options: Options): Promise<number[] | null> {
  const isAutogluon = peer === 'AutoGluon';
  const settings = { peer, ...layoutOf(split.train), ...(isAutogluon && { seconds: autogluonSeconds(options) }) };
  const [train, test] = [cohortCsv(split.train), cohortCsv(split.test)];
  const key = createHash('sha256')
    .update(JSON.stringify([settings, train, test]))
    .digest('hex');
  const cached = join(CACHE, `${peer}-${key.slice(0, 24)}.json`);
  if (!existsSync(cached)) {
    if (options.cached) return null;
    mkdirSync(CACHE, { recursive: true });
    const output = `${cached}.${process.pid}`;
    const threads = isAutogluon ? availableParallelism() : 1;
    const files = { train: writeScratch('train.csv', train), test: writeScratch('test.csv', test), output };
    const job = { ...settings, ...files, threads };
    const { child, ended } = startPython(isAutogluon ? 'autogluon' : 'peers', 'quality.py', job, threads);
    child.stdout?.resume();
    await ended;
    renameSync(output, cached);
  }
  return JSON.parse(readFileSync(cached, 'utf8'));
}
