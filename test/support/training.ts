import { existsSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { sampleCsv } from '../../shared/sample/sample.ts';
import { strokecast } from './cli.ts';

const INJECTOR = fileURLToPath(new URL('inject-fault.cjs', import.meta.url));

export const QUICK_SETTINGS = {
  folds: 2,
  repeats: 1,
  members: ['ridge', 'splines'],
  impute: 'mean',
  search: { population: 4, iterations: 2 },
};

/** A small table and quick settings in a folder, with the commands that use its store. */
export function trainingFolder(cwd) {
  writeFileSync(join(cwd, 'cohort.csv'), sampleCsv({ rows: 600, logOddsShift: 1.5 }));
  writeFileSync(join(cwd, 'quick.json'), JSON.stringify(QUICK_SETTINGS));
  const store = join(cwd, '.strokecast');
  const trainArguments = ['train', 'cohort.csv', '--config', 'quick.json', '--threads', '2'];
  let faults = 0;

  /** See inject-fault.cjs. */
  function faultOptions(fault) {
    const marker = join(cwd, `fault-${faults++}`);
    const env = {
      ...process.env,
      NODE_OPTIONS: `--require "${INJECTOR}"`,
      FAULT: JSON.stringify({ ...fault, marker }),
    };
    return { cwd, env, marker };
  }

  return {
    cwd,
    store,
    trainArguments,
    faultOptions,
    train: (flags = [], fault = undefined) =>
      strokecast([...trainArguments, ...flags], fault ? faultOptions(fault) : { cwd }),
    runs: async () => JSON.parse((await strokecast(['runs', '--json'], { cwd })).stdout),
    predict: (...flags) => strokecast(['predict', 'cohort.csv', ...flags], { cwd }),
    /** Every file under a folder of the store. */
    files(folder = '.') {
      const root = join(store, folder);
      const paths = existsSync(root) ? readdirSync(root, { recursive: true }) : [];
      return paths.filter((path) => statSync(join(root, path)).isFile()).sort();
    },
  };
}
