import { Command } from 'commander';
import { jsonOption, lazy, storeOptions } from '../options.ts';

export const promote: Command = new Command('promote')
  .description('serve a version: override the gate, or roll back')
  .argument('<version>', 'a version that "strokecast models" lists')
  .option('--reason <text>', 'why; the log keeps it, with who gave it')
  .action(lazy(() => import('../promote/run.ts')));

for (const addOptions of [storeOptions, jsonOption]) addOptions(promote);
