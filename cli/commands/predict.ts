import { Command } from 'commander';
import { jsonOption, modelOptions } from '../options.ts';

export const predict: Command = new Command('predict')
  .description('score a table of patients, and write one line of CSV for each')
  .argument('<file>', "the table: a row per patient, with the model's fields as columns")
  .option('--explain', "add each predictor's contribution to the risk")
  .action(async (file, options) => (await import('../predict/run.ts')).runPredict(file, options));

for (const addOptions of [modelOptions, jsonOption]) addOptions(predict);
