import { Hono } from 'hono';
import type { Model } from '../model/model.ts';
import type { RunStatus } from '../store/runs.ts';
import type { Store } from '../store/store.ts';
import { respondJson } from './problem.ts';

export interface AppOptions {
  store?: Store;
  /** The model that `/openapi.json` describes unless asked for another. Default: `default`. */
  name?: string;
  /** Served under `name`, in place of the store's version. */
  model?: Model;
  /** How long a served version is trusted before the store's log is read again. Default: 15 seconds. */
  refreshMs?: number;
  /** Corrects a run's stored status before it is shown. */
  reconcileRun?: (run: RunStatus) => Promise<RunStatus>;
  /** Hears of faults that are not the caller's. None holds a patient's values. Default: `console.error`. */
  onError?: (error: Error) => void;
}

/** The one HTTP application, behind API Gateway and `serve` alike. It only reads the store. */
export function createApp(_options: AppOptions): Hono {
  return new Hono().get('/health', () => respondJson({ status: 'ok' }));
}
