import { Command } from 'commander';

export const models: Command = new Command('models').action(() => {
  throw new Error('Not built yet');
});
