import { InputError } from '../core/errors.ts';
import { keys } from '../store/keys.ts';
import type { Store } from '../store/store.ts';

/** Settings as they were written, and where, for a message to name. */
export interface SettingsText {
  origin: string;
  json: string;
}

type Layer = Record<string, unknown>;

/** UTF-8, or what a byte order mark says, since Windows PowerShell saves UTF-16. */
export async function settingsText(origin: string, bytes: Uint8Array): Promise<SettingsText> {
  const { legacyHookDecode } = await import('@exodus/bytes/encoding-lite.js');
  return { origin, json: legacyHookDecode(bytes) };
}

/** The model's `settings/NAME.json`, if it has one. */
export async function storedSettings(store: Store, name: string): Promise<SettingsText[]> {
  const bytes = await store.read(keys.settings(name));
  return bytes ? [await settingsText(store.locate(keys.settings(name)), bytes)] : [];
}

function parseLayer({ origin, json }: SettingsText): Layer {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new InputError(`${origin} is not valid JSON (${(error as Error).message}). Mend it and try again.`);
  }
  if (!isLayer(value)) throw new InputError(`${origin} must hold one JSON object, such as {"target": "stroke"}.`);
  return value;
}

/** Objects are merged key by key; any other value, a list included, replaces the one below it. */
function overlay(below: Layer, above: Layer): Layer {
  const merged = new Map(Object.entries(below));
  for (const [key, value] of Object.entries(above)) {
    const earlier = merged.get(key);
    if (value !== undefined) merged.set(key, isLayer(earlier) && isLayer(value) ? overlay(earlier, value) : value);
  }
  return Object.fromEntries(merged);
}

/** Later texts override earlier ones, and `overrides` them all. The result is not yet checked. */
export function mergeSettings(texts: SettingsText[], overrides: Layer = {}): Layer {
  return [...texts.map(parseLayer), overrides].reduce(overlay);
}

function isLayer(value: unknown): value is Layer {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
