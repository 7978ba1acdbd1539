import { Command } from 'commander';

export const runs: Command = new Command('runs').action(() => {
  throw new Error('Not built yet');
});
