import { Command } from 'commander';
import { jsonOption, settingsOptions, storeOptions } from '../options.ts';

export const inspect: Command = new Command('inspect')
  .description('show how a table is read and what the audit finds, without training')
  .argument('<file>', 'the table: a row per patient, with a yes/no outcome')
  .action(async (file, options) => (await import('../inspect/run.ts')).runInspect(file, options));

for (const addOptions of [settingsOptions, storeOptions, jsonOption]) addOptions(inspect);
