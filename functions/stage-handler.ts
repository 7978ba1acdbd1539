import middy from '@middy/core';
import type { Context } from 'aws-lambda';
import * as z from 'zod';
import { InputError, isInputError } from '../shared/core/errors.ts';
import { leaveRefusal } from '../shared/pipeline/ending.ts';
import type { Accepted } from '../shared/pipeline/preprocess-stage.ts';
import type { RunRequest } from '../shared/run/request.ts';
import { progressAt, type Stage, type Task } from '../shared/run/stages.ts';
import { openWork, type Work } from '../shared/run/work.ts';
import { NAME_PATTERN } from '../shared/store/names.ts';
import { openStore } from '../shared/store/open.ts';
import { writeProgress } from '../shared/store/runs.ts';
import type { Store } from '../shared/store/store.ts';

/** What the local runner gives a handler in place of Lambda's context. It tells the user of progress itself. */
export interface LocalContext {
  store: Store;
  /** Comes from memory, because bad input must leave the store as it was. */
  request(): Promise<RunRequest>;
  /** Called once the input is known to be good, before anything is written. */
  begin(accepted: Accepted): Promise<void>;
  /** Takes the message of an `InputError`, which the handler itself never throws. */
  refuse(work: Work, message: string): Promise<void>;
}

type StageContext = Context & { local?: LocalContext };
export type StageHandler = (event: Task, context?: Partial<StageContext>) => Promise<unknown>;

export const runEvent = z.object({ runId: z.string().regex(NAME_PATTERN) });
export const position = z.int().min(0);

let bucket: Promise<Store> | undefined;

async function workOf({ runId }: Task, local?: LocalContext): Promise<Work> {
  if (local) return openWork(local.store, runId);
  bucket ??= openStore(process.env.STROKECAST_STORE ?? '');
  return openWork(await bucket, runId);
}

/** One stage as a Lambda handler. */
export function stageHandler<Event extends Task>(
  stage: Stage,
  schema: z.ZodType<Event>,
  run: (work: Work, event: Event, local?: LocalContext) => Promise<unknown>,
): StageHandler {
  // A stage keeps the thread busy, so middy's own timer could not end it early.
  const handler = middy<Event, unknown, Error, StageContext>({ timeoutEarlyInMillis: 0 })
    .before((request) => {
      request.event = schema.parse(request.event);
    })
    .onError(async (request) => {
      const { error, event, context } = request;
      if (!isInputError(error)) return;
      // Nothing may be thrown from here: middy would attach the first error, and Lambda would log its message.
      request.error = await workOf(event, context.local)
        .then((work) => (context.local?.refuse ?? leaveRefusal)(work, error.message))
        .then(() => new InputError("The table or the settings were refused. The run's status.json says why."))
        .catch((storeError: Error) => storeError);
    })
    .handler(async (event, { local }) => {
      const work = await workOf(event, local);
      const progress = progressAt(stage, event);
      if (progress && !local) await writeProgress(work.store, work.runId, progress);
      return (await run(work, event, local)) ?? null;
    });
  return handler as unknown as StageHandler;
}
