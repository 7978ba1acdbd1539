import { Hono } from 'hono/tiny';
import type { AppOptions } from '../../../shared/api/app.ts';
import type { FindModel } from '../../../shared/api/model-cache.ts';
import { Problem } from '../../../shared/api/responses.ts';
import { isInputError } from '../../../shared/core/errors.ts';
import { addFileRoutes } from './files.ts';
import { createJobRunner } from './job-runner.ts';
import { addOverviewRoute } from './overview.ts';
import { addPatientRoutes } from './patient.ts';
import { addRunRoutes } from './runs.ts';
import { addSetupRoutes } from './setup.ts';
import { addVersionRoutes } from './versions.ts';

export interface PageOptions
  extends Pick<AppOptions, 'store' | 'model'>,
    Required<Pick<AppOptions, 'name' | 'reconcileRun' | 'onPredictions'>> {
  findModel: FindModel;
  /** The store, as a worker thread can open it. */
  location: string;
  /** A bucket's runs belong to the cloud's workflow. */
  isFolder: boolean;
  threads?: number;
}

export interface Workbench {
  app: Hono;
  stop(): Promise<void>;
}

/** The routes under `/page/`. */
export function createWorkbench(options: PageOptions): Workbench {
  const { store } = options;
  const app = new Hono().basePath('/page');
  const runJob = createJobRunner(store && options.location);

  addOverviewRoute(app, options);
  addPatientRoutes(app, options);
  addFileRoutes(app, runJob, options);
  if (store) {
    addVersionRoutes(app, store, runJob, options);
    addSetupRoutes(app, store, runJob, options);
  }
  const stop = store && options.isFolder ? addRunRoutes(app, store, options) : async () => {};

  app.notFound(() => new Problem(404, 'This server does not offer that. Reload the page.').toResponse());
  app.onError((error) => asProblem(error).toResponse());
  return { app, stop };
}

/** The person at the page runs the server too, so they are told the cause, such as a full disk. Nothing is logged. */
function asProblem(error: Error): Problem {
  return error instanceof Problem ? error : new Problem(isInputError(error) ? 422 : 503, error.message);
}
