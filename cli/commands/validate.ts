import { Command } from 'commander';
import { CHECK_FLAGS, jsonOption, lazy, modelOptions, settingsOptions, versionOption } from '../options.ts';

export const validate: Command = new Command('validate')
  .description('score a model on another labelled cohort, and write its report')
  .argument('<file>', "the table: the model's input columns and the outcome")
  .option('--out <folder>', 'where report.html and report.json go (default: under validations/ in the store)')
  .action(lazy(() => import('../validate/run.ts')));

settingsOptions(validate, [...CHECK_FLAGS, 'site', 'date', 'baseline']);
for (const addOptions of [modelOptions, versionOption, jsonOption]) addOptions(validate);
