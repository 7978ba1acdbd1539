import { Command } from 'commander';
import { jsonOption, lazy, SETTING_FLAG_NAMES, settingsOptions, storeOptions } from '../options.ts';

export const inspect: Command = new Command('inspect')
  .description('show how a table is read and what the audit finds, without training')
  .argument('<file>', 'the table: a row per patient, with a yes/no outcome')
  .action(lazy(() => import('../inspect/run.ts')));

settingsOptions(
  inspect,
  SETTING_FLAG_NAMES.filter((flag) => flag !== 'simple' && flag !== 'seed'),
);
for (const addOptions of [storeOptions, jsonOption]) addOptions(inspect);
