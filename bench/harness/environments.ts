import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { join, resolve } from 'node:path';
import { figure, section } from './markdown.ts';
import { jobText, progress, ROOT, type Started, scratchFolder, start } from './processes.ts';

const BOOSTERS = ['xgboost', 'lightgbm', 'catboost'];
const COMMON = ['scikit-learn', 'pandas', 'numpy', ...BOOSTERS];

/** AutoGluon needs older libraries than the other peers, so it has an environment of its own. */
const ENVIRONMENTS = {
  peers: {
    variable: 'STROKECAST_PEERS',
    packages: [...COMMON, 'scikit-learn-intelex', 'imbalanced-learn', 'interpret-core', 'scikit-survival', 'shap'],
  },
  r: { variable: 'STROKECAST_R', packages: ['r-survival'] },
  autogluon: { variable: 'STROKECAST_AUTOGLUON', packages: ['autogluon.tabular', ...COMMON, 'fastai', 'pytorch-cpu'] },
};
export type Environment = keyof typeof ENVIRONMENTS;

const used = new Map<Environment, string>();

function folderOf(name: Environment): string {
  const { variable, packages } = ENVIRONMENTS[name];
  const named = process.env[variable];
  const folder = named ? resolve(named) : join(ROOT, '.peers', name);
  if (existsSync(join(folder, 'conda-meta'))) return folder;
  if (named) throw new Error(`${variable} names ${folder}, which is no conda environment.`);
  progress(`creating ${folder} from conda-forge`);
  const args = ['create', '-y', '-p', folder, '--override-channels', '-c', 'conda-forge', 'python=3.12', ...packages];
  try {
    execFileSync('micromamba', args, { stdio: ['ignore', 2, 2] });
  } catch (cause) {
    throw new Error(`micromamba could not create ${folder}. Install it, or set ${variable}.`, { cause });
  }
  return folder;
}

/** Runs a script of bench/peers/ with one JSON argument. */
export function startPython(name: Environment, script: string, job: object, threads = 1): Started {
  const folder = folderOf(name);
  used.set(name, folder);
  // These two override OpenBLAS's choice of kernels, which slows NumPy.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  for (const library of ['OMP', 'OPENBLAS', 'MKL']) env[`${library}_NUM_THREADS`] = String(threads);
  const args = [join(ROOT, 'bench/peers', script), jobText(job)];
  return start(join(folder, 'bin/python'), args, { env, cwd: scratchFolder() });
}

export function runR(script: string, ...args: string[]): Promise<void> {
  const folder = folderOf('r');
  used.set('r', folder);
  return start(join(folder, 'bin/Rscript'), [join(ROOT, 'bench', script), ...args]).ended;
}

function versionsIn(name: Environment, folder: string): string {
  const records = join(folder, 'conda-meta');
  return (existsSync(records) ? readdirSync(records) : [])
    .map((file) => /^(.+)-([^-]+)-[^-]+\.json$/.exec(file)?.slice(1) ?? [])
    .filter(([library]) => ['python', 'ray-core', ...ENVIRONMENTS[name].packages].includes(library))
    .map((parts) => parts.join(' '))
    .join(', ');
}

export function describeMachine(): string {
  const hardware = `${cpus()[0].model}, ${availableParallelism()} cores, ${figure(totalmem() / 1e9, ' GB')}`;
  return section('Hardware and versions', `${hardware}, ${type()} on ${process.arch}.`, [
    { Environment: 'strokecast', Versions: `Node ${process.versions.node}` },
    ...[...used].map(([name, folder]) => ({ Environment: name, Versions: versionsIn(name, folder) })),
  ]);
}
