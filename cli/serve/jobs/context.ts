import type { Model } from '../../../shared/model/model.ts';
import type { Store } from '../../../shared/store/store.ts';
import type { TableSource } from '../../../shared/table/read-cohort.ts';
import type { Choices } from '../shown.ts';

/** What every job is given. A server of one model file has no store. */
export interface JobContext {
  source: TableSource;
  store?: Store;
}

/** A job for one version of a model. */
export interface ModelJob {
  name: string;
  model: Model;
  choices: Choices;
  /** The model that a recalibrated version is offered to. */
  as?: string;
}
