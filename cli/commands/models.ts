import { Command } from 'commander';
import { jsonOption, lazy, storeOption } from '../options.ts';

export const models: Command = new Command('models')
  .description('list versions, newest first, and who served which and why')
  .option('--name <name>', "list only this model's versions")
  .action(lazy(() => import('../models/run.ts')));

for (const addOptions of [storeOption, jsonOption]) addOptions(models);
