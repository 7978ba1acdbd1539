import nodeModule from 'node:module';
import { Command } from 'commander';
import { jsonOption, settingsOptions, storeOptions, threadsOption } from '../options.ts';

export const train: Command = new Command('train')
  .description('train a model on a table of patients, evaluate it, and serve it if it passes the gate')
  .argument('<file>', 'the table: a row per patient, with a yes/no outcome')
  .action(async (file, options) => {
    // From Node 22 on, this spares every later run's threads from compiling the same code.
    (nodeModule as { enableCompileCache?(): void }).enableCompileCache?.();
    await (await import('../runner/train-command.ts')).runTrain(file, options);
  });

for (const addOptions of [settingsOptions, storeOptions, threadsOption, jsonOption]) addOptions(train);
