import type { Hono } from 'hono';
import * as z from 'zod';
import { Problem, respondJson, respondReport } from '../../../shared/api/responses.ts';
import { InputError } from '../../../shared/core/errors.ts';
import { describeVersions } from '../../../shared/registry/catalogue.ts';
import { promoteVersion } from '../../../shared/registry/registry.ts';
import { servedEntry } from '../../../shared/registry/served.ts';
import { keys } from '../../../shared/store/keys.ts';
import { isValidName } from '../../../shared/store/names.ts';
import type { Store } from '../../../shared/store/store.ts';
import { showComparison } from '../views/comparison.ts';
import { refreshMsOf } from '../views/versions.ts';
import { readRequest, readUpload } from './bodies.ts';
import type { JobRunner } from './job-runner.ts';
import { pinnedBy, VERSION_PATH } from './pinned.ts';
import type { PageOptions } from './workbench.ts';

const PROMOTION = { replacing: z.string().nullable(), reason: z.string(), by: z.string().max(255).optional() };

export function addVersionRoutes(app: Hono, store: Store, runJob: JobRunner, options: PageOptions): void {
  app.get(`${VERSION_PATH}/report`, async (context) => {
    const { name, version } = pinnedBy(context);
    const report = isValidName(name) && isValidName(version) && (await store.read(keys.report(name, version)));
    if (!report) throw new Problem(404, 'The store has no report of that version.');
    return respondReport(report);
  });

  app.get(`${VERSION_PATH}/comparison`, async (context) => {
    const { name, version } = pinnedBy(context);
    const versions = await describeVersions(store, name);
    const chosen = versions.find((each) => each.version === version);
    if (!chosen) throw new Problem(404, 'The store has no such version.');
    return respondJson({ ...showComparison(chosen, versions), refreshMs: refreshMsOf(options) });
  });

  app.post(`${VERSION_PATH}/flag-changes`, async (context) => {
    const facts = await runJob(context, 'compareFlags', async () => {
      const [table, { served }] = await readUpload(context, { served: z.string() });
      return [table, { ...pinnedBy(context), served }];
    });
    return respondJson(facts);
  });

  app.post(`${VERSION_PATH}/promotion`, async (context) => {
    const { name, version } = pinnedBy(context);
    const request = await readRequest(context, PROMOTION);
    if (!request.reason.trim()) throw new InputError('Give a reason for serving this version.');
    // A request whose answer was lost comes again, and must not be logged twice.
    const isDone = (await servedEntry(store, name))?.version === version;
    if (!isDone) await promoteVersion(store, name, version, request);
    return respondJson({ version });
  });
}
