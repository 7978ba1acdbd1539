import { Command } from 'commander';

export const promote: Command = new Command('promote').action(() => {
  throw new Error('Not built yet');
});
