import type { Context } from 'hono';
import { Hono } from 'hono/tiny';
import { noCounts } from '../drift/counts.ts';
import type { Model } from '../model/model.ts';
import { keys } from '../store/keys.ts';
import { listRuns, type RunStatus, readRun } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { describeModel, describeRun, type RunDescription } from './description.ts';
import { MAX_LISTED_RUNS } from './limits.ts';
import { type FindModel, fixedModel, storedModels } from './model-cache.ts';
import { answerPredictions, type PredictionCall } from './predictions.ts';
import { callerHasGone, readPredictionRequest } from './request.ts';
import { Problem, respond, respondJson, respondReport } from './responses.ts';

/** Routes that are added to it can share its models. */
export type App = Hono & { findModel: FindModel };

/** Either a store, or one model with no runs and no report. */
export type AppOptions = ({ store: Store; model?: undefined } | { model: Model; store?: undefined }) & {
  /** The name of that one model, and the one that `/openapi.json` describes unless asked for another. */
  name?: string;
  /** A promotion reaches every caller within twice this time. */
  refreshMs?: number;
  /** Corrects a run's stored status before it is shown. */
  reconcileRun?: (run: RunStatus) => Promise<RunStatus>;
  /** Hears of faults that are not the caller's. None holds a patient's values. */
  onError?: (error: Error) => void;
  /** Hears of each prediction request that found its model, before it is answered. */
  onPredictions?: (call: PredictionCall) => void;
  /** How callers are recognised, as an OpenAPI security scheme. It is only described here, not enforced. */
  securityScheme?: object;
};

/** The one HTTP application, behind API Gateway and `serve` alike. It only reads the store. */
export function createApp(options: AppOptions): App {
  const { store, name: ownName = 'default', refreshMs = 15_000, onError = console.error, reconcileRun } = options;
  const findModel: FindModel = options.model
    ? fixedModel(ownName, options.model)
    : storedModels(options.store, refreshMs, onError);
  const showRun = async (run: RunStatus): Promise<RunDescription> => describeRun((await reconcileRun?.(run)) ?? run);
  const app = Object.assign(new Hono(), { findModel });

  app.post('/v1/models/:name/predictions', async (context) => {
    const request = await readPredictionRequest(context);
    const name = context.req.param('name');
    const loaded = await findModel(name, context.req.query('version'));
    const counts = noCounts();
    try {
      const answer = await answerPredictions(loaded, request, counts, () => callerHasGone(context));
      return respond(answer, 'application/json');
    } finally {
      options.onPredictions?.({ name, version: loaded.model.version, patients: request.patients.length, counts });
    }
  });

  app.get('/v1/models/:name', async ({ req }) => {
    const name = req.param('name');
    return respondJson(describeModel(name, await findModel(name, req.query('version'))));
  });

  app.get('/v1/models/:name/report', async ({ req }) => {
    const name = req.param('name');
    const { version } = (await findModel(name, req.query('version'))).model;
    const report = await store?.read(keys.report(name, version));
    if (!report) throw new Problem(404, `This server has no report of version ${version}. Ask whoever trained it.`);
    return respondReport(report);
  });

  app.get('/v1/runs', async ({ req }) => {
    const runs = store ? await listRuns(store, { name: req.query('model') || undefined, limit: MAX_LISTED_RUNS }) : [];
    return respondJson({ runs: await Promise.all(runs.map(showRun)) });
  });

  app.get('/v1/runs/:id', async ({ req }) => {
    const id = req.param('id');
    const run = store && (await readRun(store, id));
    if (!run) throw new Problem(404, `There is no run ${JSON.stringify(id)}. GET /v1/runs lists the recent ones.`);
    return respondJson(await showRun(run));
  });

  app.get('/openapi.json', async ({ req }) => {
    const name = req.query('model') ?? ownName;
    const { openApiDocument } = await import('./openapi/document.ts');
    // The routes are worth describing before any model is served.
    const loaded = await findModel(name).catch((problem) => {
      if (req.query('model') !== undefined) throw problem;
      return undefined;
    });
    return respondJson(openApiDocument(loaded && describeModel(name, loaded), options.securityScheme));
  });

  app.get('/health', () => respondJson({ status: 'ok' }));

  app.notFound((context) => noSuchRoute(app, context).toResponse());
  app.onError((error) => {
    if (error instanceof Problem) return error.toResponse();
    onError(error);
    return new Problem(500, 'The server failed. Its log has the cause; the request can be sent again.').toResponse();
  });
  return app;
}

function noSuchRoute(app: App, { req }: Context): Problem {
  const allow = ['GET', 'POST'].filter((method) => app.router.match(method, req.path)[0].length > 0).join(', ');
  return allow
    ? new Problem(405, `This route takes ${allow}, not ${req.method}.`, { headers: { allow } })
    : new Problem(404, 'There is no such route. GET /openapi.json lists them.');
}
