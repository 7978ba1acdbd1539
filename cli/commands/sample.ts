import { Command } from 'commander';

export const sample: Command = new Command('sample').action(() => {
  throw new Error('Not built yet');
});
