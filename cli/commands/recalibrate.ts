import { Command } from 'commander';
import { CHECK_FLAGS, jsonOption, lazy, modelOptions, settingsOptions, versionOption } from '../options.ts';

export const recalibrate: Command = new Command('recalibrate')
  .description("adjust a model's risks to local patients, and offer the result as a new version")
  .argument('<file>', "the table: the model's input columns and the outcome")
  .option('--as <name>', 'the name that gets the new version (default: --name)')
  .action(lazy(() => import('../recalibrate/run.ts')));

settingsOptions(recalibrate, CHECK_FLAGS);
for (const addOptions of [modelOptions, versionOption, jsonOption]) addOptions(recalibrate);
