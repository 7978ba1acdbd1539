import { Command } from 'commander';

export const predict: Command = new Command('predict').action(() => {
  throw new Error('Not built yet');
});
