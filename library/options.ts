import type { SettingsInput } from '../shared/settings/settings.ts';

/** A path, or a file's content. */
export type Table = string | { name: string; content: string | Uint8Array };

export interface StoredModel {
  /** A folder or `s3://BUCKET`. Default: `.strokecast`. */
  store?: string;
  /** Default: `default`. */
  name?: string;
  /** A version that is or has been served. Default: the served one. */
  version?: string;
}

export interface ModelChoice extends StoredModel {
  /** A model file, in place of a version from the store. */
  model?: string;
  /** Laid over the store's `settings/NAME.json`. */
  settings?: SettingsInput;
}

export interface CheckOptions extends ModelChoice {
  /** The folder for the report. Default: one in the store. */
  out?: string;
}

export interface RecalibrateOptions extends ModelChoice {
  /** The name that gets the new version. Default: `name`. */
  as?: string;
}
