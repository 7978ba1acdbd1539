import { Command } from 'commander';

export const compare: Command = new Command('compare').action(() => {
  throw new Error('Not built yet');
});
