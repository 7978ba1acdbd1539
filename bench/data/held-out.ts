import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Trained, train } from '../harness/command.ts';
import { scratchFolder } from '../harness/processes.ts';
import { argumentsOf, cohortCsv, type Split, sourceOf } from './cohorts.ts';

const GROUP = 'bench_patient';

export function writeScratch(name: string, content: string): string {
  const file = join(scratchFolder(), name);
  writeFileSync(file, content);
  return file;
}

/** Default `train` on the training side of a split, which it reads and audits anew. */
export function trainOnSplit(split: Split, keep: string[], threads: number): Promise<Trained> {
  const { groups } = split.train;
  const group = new Set(groups).size < groups.length ? GROUP : undefined;
  const file = writeScratch('train.csv', cohortCsv(split.train, group));
  const args = argumentsOf(sourceOf(file, split.train, keep));
  return train(group ? [...args, '--group', group] : args, threads);
}
