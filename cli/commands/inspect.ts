import { Command } from 'commander';

export const inspect: Command = new Command('inspect').action(() => {
  throw new Error('Not built yet');
});
