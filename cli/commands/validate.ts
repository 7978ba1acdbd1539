import { Command } from 'commander';
import { jsonOption, modelOptions, settingsOptions } from '../options.ts';

export const validate: Command = new Command('validate')
  .description('score a model on another labelled cohort, and write its report')
  .argument('<file>', "the table: the model's input columns and the outcome")
  .option('--out <folder>', 'where report.html and report.json go (default: under validations/ in the store)')
  .action(async (file, options, command) => {
    const storeIsNamed = ['store', 'name'].some((option) => command.getOptionValueSource(option) !== 'default');
    await (await import('../validate-command.ts')).runValidate(file, options, storeIsNamed);
  });

for (const addOptions of [modelOptions, settingsOptions, jsonOption]) addOptions(validate);
