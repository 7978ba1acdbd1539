import type { Model } from '../model/model.ts';
import { mergeSettings, storedSettings } from '../settings/layers.ts';
import { parseSettings, type Settings, type SettingsInput } from '../settings/settings.ts';
import type { Store } from '../store/store.ts';
import type { TableSource } from '../table/file/bytes.ts';

/** A model and a further table, for `validate`, `monitor` and `recalibrate`. */
export interface CheckRequest {
  model: Model;
  source: TableSource;
  settings: Settings;
  name: string;
  /** Where the model was trained. Without it, patients who were in training are not recognised. */
  store?: Store;
}

/** Training's answers about its own table, which need not hold for another. */
const ABOUT_THE_TRAINING_TABLE = ['keep', 'site', 'date', 'baseline'];
const THRESHOLD_RULES = ['threshold', 'flagShare', 'sensitivity'] as const;

/** The store's settings of a name with the user's laid over them. The rule for the threshold is taken as a whole. */
export async function checkSettings(
  store: Store | undefined,
  name: string,
  overrides: SettingsInput = {},
  model?: Pick<Model, 'reference'>,
): Promise<Settings> {
  const stored = mergeSettings(store ? await storedSettings(store, name) : []);
  for (const key of ABOUT_THE_TRAINING_TABLE) delete stored[key];
  const layers: SettingsInput[] = [overrides, model?.reference?.rule ?? {}, stored];
  const rule = layers.find((layer) => THRESHOLD_RULES.some((key) => layer[key] !== undefined)) ?? {};
  const merged = mergeSettings([{ origin: name, json: JSON.stringify(stored) }], overrides);
  return parseSettings({ ...merged, ...Object.fromEntries(THRESHOLD_RULES.map((key) => [key, rule[key]])) });
}
