import { Command } from 'commander';
import { jsonOption, storeOptions, wholeNumber } from '../options.ts';

export const runs: Command = storeOptions(new Command('runs'))
  .description("list runs, newest first: every model's, or with --name one model's")
  .option('--limit <n>', 'list only the newest runs', wholeNumber(1))
  .action(async (options, command: Command) => {
    const name = command.getOptionValueSource('name') === 'default' ? undefined : options.name;
    await (await import('../runner/runs-command.ts')).printRuns({ ...options, name });
  });

jsonOption(runs);
