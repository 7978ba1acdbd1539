import { Command } from 'commander';
import { jsonOption, names, settingsOptions, storeOptions, threadsOption } from '../options.ts';

export const reproduce: Command = new Command('reproduce')
  .description("rerun a paper's tables, and show what is left of them without leakage")
  .argument('<study>', 'bpso-forest or hybrid-ensemble')
  .argument('<files...>', "the paper's tables, or any others with a yes/no outcome")
  .option('--methods <names>', 'the rows to run, such as forest,svm (default: all)', names)
  .option('--out <folder>', 'where report.html and report.json go (default: studies/STUDY in the store)')
  .action(async (study, files, options) =>
    (await import('../studies/reproduce-command.ts')).runReproduce(study, files, options),
  );

for (const addOptions of [settingsOptions, storeOptions, threadsOption, jsonOption]) addOptions(reproduce);
