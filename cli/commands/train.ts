import { Command } from 'commander';
import { jsonOption, lazy, settingsOptions, storeOptions, threadsOption } from '../options.ts';

export const train: Command = new Command('train')
  .description('train a model on a table of patients, evaluate it, and serve it if it passes the gate')
  .argument('<file>', 'the table: a row per patient, with a yes/no outcome')
  .action(lazy(() => import('../train/run.ts')));

for (const addOptions of [settingsOptions, storeOptions, threadsOption, jsonOption]) addOptions(train);
