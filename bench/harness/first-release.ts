import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { progress, ROOT } from './processes.ts';

const COMMIT = '906ff8c';

/** The built command of release 0.1.0. */
export function firstRelease(): string {
  const folder = resolve(process.env.STROKECAST_RELEASE ?? join(ROOT, '.peers/release'));
  const command = join(folder, 'dist/cli/main.js');
  if (existsSync(command)) return command;
  progress(`building commit ${COMMIT} in ${folder}`);
  const run = (cwd: string, program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd, stdio: ['ignore', 2, 2] });
  if (!existsSync(folder)) run(ROOT, 'git', 'clone', '--quiet', '.', folder);
  run(folder, 'git', 'checkout', '--quiet', COMMIT);
  run(folder, 'npm', 'ci');
  return command;
}
