import type { Hono } from 'hono';
import * as z from 'zod';
import { respondJson } from '../../../shared/api/responses.ts';
import { sampleCsv } from '../../../shared/sample/sample.ts';
import { keys } from '../../../shared/store/keys.ts';
import type { Store } from '../../../shared/store/store.ts';
import { SAMPLE } from '../choices/sample.ts';
import { saveChoices } from '../choices/saved.ts';
import { choicesShape, readRequest, readUpload, respondWithFile } from './bodies.ts';
import type { JobRunner } from './job-runner.ts';
import type { PageOptions } from './workbench.ts';

const INSPECTION = { name: z.string().optional(), shown: z.string(), choices: choicesShape, recall: z.boolean() };

/** What comes before a run. */
export function addSetupRoutes(app: Hono, store: Store, runJob: JobRunner, options: PageOptions): void {
  app.get('/sample', () => respondWithFile(SAMPLE, Buffer.from(sampleCsv())));

  app.post('/inspections', async (context) => {
    const inspection = await runJob(context, 'inspect', async () => {
      const [table, request] = await readUpload(context, INSPECTION);
      return [table, { ...request, ownName: options.name }];
    });
    return respondJson(inspection);
  });

  app.post('/choices', async (context) => {
    const { name, choices } = await readRequest(context, { name: z.string(), choices: choicesShape });
    await saveChoices(store, name, choices);
    return respondJson({
      message: `Saved. A file put in ${store.locate(keys.upload(name, ''))} is trained with them.`,
    });
  });
}
