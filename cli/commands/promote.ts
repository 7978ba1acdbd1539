import { Command } from 'commander';
import { type JsonOptions, jsonOption, type StoreOptions, storeOptions } from '../options.ts';

export const promote: Command = jsonOption(storeOptions(new Command('promote')))
  .description('serve a version: override the gate, or roll back')
  .argument('<version>', 'a version that "strokecast models" lists')
  .action(async (version: string, options: StoreOptions & JsonOptions) => {
    await (await import('../registry.ts')).promoteByHand(version, options);
  });
