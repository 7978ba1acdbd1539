import { Command } from 'commander';

export const reproduce: Command = new Command('reproduce').action(() => {
  throw new Error('Not built yet');
});
