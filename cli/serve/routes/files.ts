import { randomUUID } from 'node:crypto';
import type { Context, Hono } from 'hono';
import * as z from 'zod';
import { Problem, respondJson, respondReport } from '../../../shared/api/responses.ts';
import type { ModelJob } from '../jobs/context.ts';
import { choicesShape, readUpload, respondWithFile, type Table } from './bodies.ts';
import type { JobRunner } from './job-runner.ts';
import { pinnedBy, VERSION_PATH } from './pinned.ts';
import type { PageOptions } from './workbench.ts';

/** A check's report holds no patient's values. It waits in memory to be opened. */
const MAX_REPORTS_KEPT = 20;

const CHOICES = { choices: choicesShape, as: z.string().optional() };

/** What is done with a version and a file of patients. */
export function addFileRoutes(app: Hono, runJob: JobRunner, options: PageOptions): void {
  const reports = new Map<string, string>();

  const receive = (context: Context) => async (): Promise<[Table, ModelJob]> => {
    const [table, request] = await readUpload(context, CHOICES);
    const { name, version } = pinnedBy(context);
    const { model } = await options.findModel(name, version);
    return [table, { ...request, name, model }];
  };

  function keepReport(html: string): string {
    const id = randomUUID();
    reports.set(id, html);
    if (reports.size > MAX_REPORTS_KEPT) reports.delete(reports.keys().next().value as string);
    return `page/reports/${id}`;
  }

  app.post(`${VERSION_PATH}/scores`, async (context) => {
    const result = await runJob(context, 'score', receive(context));
    if ('refusal' in result) return respondJson(result);
    const { counts } = result;
    options.onPredictions({ ...pinnedBy(context), patients: counts.scored + counts.refused, counts });
    return respondWithFile(result.shown, result.csv);
  });

  app.post(`${VERSION_PATH}/plan`, async (context) => respondJson(await runJob(context, 'plan', receive(context))));

  for (const job of ['validate', 'monitor', 'recalibrate'] as const) {
    app.post(`${VERSION_PATH}/${job}`, async (context) => {
      const result = await runJob(context, job, receive(context));
      if ('refusal' in result) return respondJson(result);
      return respondJson({ ...result.check, report: result.html && keepReport(result.html) });
    });
  }

  app.get('/reports/:id', ({ req }) => {
    const html = reports.get(req.param('id'));
    if (!html) throw new Problem(404, 'This report is no longer kept. Check the file again.');
    return respondReport(Buffer.from(html));
  });
}
