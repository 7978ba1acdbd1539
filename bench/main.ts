import { execFileSync } from 'node:child_process';
import { Argument, Command } from 'commander';
import { names, wholeNumber } from '../cli/options.ts';
import { describeMachine } from './harness/environments.ts';
import { progress, ROOT } from './harness/processes.ts';
import { type Options, SPLITS, type Suite } from './harness/suite.ts';

// Loaded after the build, since some import the compiled kernels.
const DEFAULT_SUITES: Record<string, () => Promise<Suite>> = {
  forest: async () => (await import('./suites/fitting.ts')).forest,
  boosters: async () => (await import('./suites/fitting.ts')).boosters,
  svm: async () => (await import('./suites/fitting.ts')).svm,
  smote: async () => (await import('./suites/neighbours.ts')).smote,
  impute: async () => (await import('./suites/neighbours.ts')).impute,
  bpso: async () => (await import('./suites/swarm.ts')).swarm,
  learners: async () => (await import('./suites/learners.ts')).learners,
  train: async () => (await import('./suites/training.ts')).training,
  release: async () => (await import('./suites/release.ts')).release,
  survival: async () => (await import('./suites/follow-up.ts')).survival,
  'survival-time': async () => (await import('./suites/follow-up.ts')).survivalTime,
  growth: async () => (await import('./suites/training.ts')).growth,
  prediction: async () => (await import('./suites/scoring.ts')).prediction,
  serve: async () => (await import('./suites/serve.ts')).serve,
  lambda: async () => (await import('./suites/scoring.ts')).lambda,
  commands: async () => (await import('./suites/commands.ts')).commands,
};
const LONG_SUITES: typeof DEFAULT_SUITES = {
  million: async () => (await import('./suites/training.ts')).million,
  'predict-million': async () => (await import('./suites/scoring.ts')).predictMillion,
  quality: async () => (await import('./suites/quality.ts')).quality,
  steadiness: async () => (await import('./suites/steadiness.ts')).steadiness,
  peers: async () => (await import('./suites/quality.ts')).peersAlone,
};
const SUITES = { ...DEFAULT_SUITES, ...LONG_SUITES };

const VARIABLES = `
Environment:
  STROKECAST_DATA       the folder of the cohorts in bench/data/cohorts.json
  STROKECAST_PEERS      a conda environment with the peers (default: micromamba creates one in .peers)
  STROKECAST_AUTOGLUON  the same for AutoGluon, whose predictions are cached in bench/.cache
  STROKECAST_R          the same for R, whose survival package has the cohorts with follow-up
  STROKECAST_RELEASE    a built checkout of release 0.1.0 (default: it is built in .peers)`;

const program = new Command('npm run bench --')
  .description(`Prints Markdown tables. ${Object.keys(LONG_SUITES).join(', ')} run only when they are named.`)
  .addArgument(new Argument('[suites...]').choices(Object.keys(SUITES)))
  .option('--quick', 'a smoke run on tiny tables, whose figures mean nothing')
  .option('--no-build', 'skip the build, where dist/ and the compiled kernels are current')
  .option('--tables <names>', 'only the tables and cohorts whose names contain one of these', names)
  .option('--cohorts <folder>', 'quality and steadiness: further cohorts, listed in its cohorts.json')
  .option('--splits <n>', `how many of the ${SPLITS} folds are held out in turn`, wholeNumber(1, SPLITS), SPLITS)
  .option('--cached', "quality: use the peers' predictions that are cached, and make no more")
  .addHelpText('after', VARIABLES)
  .parse();
const options = program.opts<Options>();
const chosen = program.args.length > 0 ? program.args : Object.keys(DEFAULT_SUITES);

if (options.build && chosen.some((name) => name !== 'peers')) {
  execFileSync('npm', ['run', '--silent', 'build'], { cwd: ROOT, stdio: ['ignore', 2, 2] });
}
if (options.quick) console.log('A smoke run: these figures mean nothing.\n');
if (!process.env.STROKECAST_DATA) console.log('STROKECAST_DATA is unset, so its real cohorts are skipped.\n');
for (const name of chosen) {
  const start = performance.now();
  try {
    console.log(`${await (await SUITES[name]())(options)}\n`);
  } catch (error) {
    console.log(`The ${name} suite failed.\n`);
    console.error(error);
    process.exitCode = 1;
  }
  progress(`${name} took ${Math.round((performance.now() - start) / 1000)} s`);
}
console.log(describeMachine());
// After a failure, contestants may still be waiting for orders.
if (process.exitCode) process.stdout.write('', () => process.exit());
