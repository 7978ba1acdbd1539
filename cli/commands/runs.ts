import { Command } from 'commander';
import { jsonOption, storeOption, wholeNumber } from '../options.ts';

export const runs: Command = jsonOption(storeOption(new Command('runs')))
  .description('list runs, newest first')
  .option('--name <name>', "list only this model's runs")
  .option('--limit <n>', 'list only the newest runs', wholeNumber(1))
  .action(async (options) => (await import('../runner/runs-command.ts')).printRuns(options));
