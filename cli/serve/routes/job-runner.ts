import type { HttpBindings } from '@hono/node-server';
import type { Context } from 'hono';
import { Problem } from '../../../shared/api/responses.ts';
import { startPool } from '../../runner/pool.ts';
import type { Job, JobName, RequestOf, ResultOf } from '../jobs/page-worker.ts';
import type { Table } from './bodies.ts';

/** Each holds a file in memory. */
const MAX_JOBS_AT_ONCE = 4;

/** Reads the request. It is called only if there is room for its file. */
type Receive<Name extends JobName> = () => Promise<[Table, RequestOf<Name>]>;

export type JobRunner = <Name extends JobName>(
  context: Context,
  name: Name,
  receive: Receive<Name>,
) => Promise<ResultOf<Name>>;

/** A file gets a thread of its own. The API stays quick meanwhile, and the thread takes the patients with it. */
export function createJobRunner(location: string | undefined): JobRunner {
  let running = 0;
  return async <Name extends JobName>(
    context: Context,
    name: Name,
    receive: Receive<Name>,
  ): Promise<ResultOf<Name>> => {
    if (running >= MAX_JOBS_AT_ONCE) {
      throw new Problem(429, `${MAX_JOBS_AT_ONCE} files are being read. Try again when one is done.`);
    }
    running++;
    try {
      const [table, request] = await receive();
      return await onThread<ResultOf<Name>>(context, { name, table, location, request });
    } finally {
      running--;
    }
  };
}

async function onThread<Result>(context: Context, job: Job): Promise<Result> {
  const pool = startPool<Job, Result>('page-worker', 1);
  const abandoned = new Promise<never>((_, reject) => {
    const { outgoing } = context.env as HttpBindings;
    outgoing.once('close', () => reject(new Problem(400, 'The caller closed the connection.')));
  });
  return Promise.race([pool.run(job), abandoned]).finally(pool.close);
}
