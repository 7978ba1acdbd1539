import { Command } from 'commander';
import { jsonOption, lazy, modelOptions, settingsOptions, versionOption } from '../options.ts';

export const predict: Command = new Command('predict')
  .description('score a table of patients, and write one line of CSV for each')
  .argument('<file>', "the table: a row per patient, with the model's fields as columns")
  .option('--explain', "add each predictor's contribution to the risk")
  .action(lazy(() => import('../predict/run.ts')));

settingsOptions(predict, ['keep', 'encoding']);
for (const addOptions of [modelOptions, versionOption, jsonOption]) addOptions(predict);
