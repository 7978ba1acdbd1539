import { Command } from 'commander';
import { jsonOption, lazy, storeOption, wholeNumber } from '../options.ts';

export const runs: Command = new Command('runs')
  .description('list runs, newest first')
  .option('--name <name>', "list only this model's runs")
  .option('--limit <n>', 'list only the newest runs', wholeNumber(1))
  .action(lazy(() => import('../runs/run.ts')));

for (const addOptions of [storeOption, jsonOption]) addOptions(runs);
