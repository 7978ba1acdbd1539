import { Readable } from 'node:stream';
import { openStore } from '../../../shared/store/open.ts';
import { serveJobs } from '../../runner/jobs.ts';
import type { Table } from '../routes/bodies.ts';

const JOBS = {
  inspect: async () => (await import('./inspect.ts')).inspect,
  score: async () => (await import('./score.ts')).score,
  compareFlags: async () => (await import('./compare-flags.ts')).compareFlags,
  plan: async () => (await import('./plan.ts')).plan,
  validate: async () => (await import('./checks.ts')).validate,
  monitor: async () => (await import('./checks.ts')).monitor,
  recalibrate: async () => (await import('./checks.ts')).recalibrate,
};

export type JobName = keyof typeof JOBS;
type Performer<Name extends JobName> = Awaited<ReturnType<(typeof JOBS)[Name]>>;
export type RequestOf<Name extends JobName> = Parameters<Performer<Name>>[1];
export type ResultOf<Name extends JobName> = Awaited<ReturnType<Performer<Name>>>;

export interface Job {
  name: JobName;
  table: Table;
  /** The store's, if there is one. */
  location?: string;
  request: unknown;
}

export default serveJobs(async ({ name, table, location, request }: Job): Promise<unknown> => {
  const source = { name: table.name, open: () => Readable.from([table.bytes]) };
  const store = location === undefined ? undefined : await openStore(location);
  const perform = await JOBS[name]();
  return perform({ source, store }, request as never);
});
