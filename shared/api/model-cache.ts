import type { Model } from '../model/model.ts';
import { createPredictor, type Predictor } from '../predict/predictor.ts';
import { hasBeenServed, readModel, servedEntry, whyNothingIsServed } from '../registry/served.ts';
import type { Store } from '../store/store.ts';
import { Problem } from './responses.ts';

/** Besides the served ones. A model may take 20 MB. */
const MAX_PINNED_VERSIONS = 8;

export interface LoadedModel {
  model: Model;
  predictor: Predictor;
}

/** The served model of a name, or a version that has been served. Throws a `Problem` where there is none. */
export type FindModel = (name: string, version?: string) => Promise<LoadedModel>;

function prepare(model: Model): LoadedModel {
  return { model, predictor: createPredictor(model) };
}

function neverServed(name: string, version: string): Problem {
  const listing = 'Leave out "version" to use the served one.';
  return new Problem(
    404,
    `Version ${JSON.stringify(version)} of ${JSON.stringify(name)} has never been served. ${listing}`,
  );
}

export function fixedModel(fixedName: string, model: Model): FindModel {
  const loaded = prepare(model);
  return async (name, version = model.version) => {
    if (name !== fixedName) throw new Problem(404, `This server has one model, named "${fixedName}".`);
    if (version !== model.version) throw neverServed(name, version);
    return loaded;
  };
}

interface Slot {
  loaded?: LoadedModel;
  checkedAt: number;
  checking?: Promise<LoadedModel>;
  /** The last fault, so that one that lasts is reported once. */
  fault?: string;
}

/** Reads a name's log at most once in `refreshMs`, so a promotion reaches every caller within twice that. */
export function storedModels(store: Store, refreshMs: number, onError: (error: Error) => void): FindModel {
  const slots = new Map<string, Slot>();
  const pinned = new Map<string, Promise<LoadedModel>>();

  async function load(name: string, version: string): Promise<LoadedModel> {
    const model = await readModel(store, name, version);
    if (!model) throw new Error(`The model file of version ${version} of "${name}" is missing from the store.`);
    return prepare(model);
  }

  function unavailable(name: string): Problem {
    return new Problem(503, `The model "${name}" cannot be read from the store. The server's log has the cause.`);
  }

  async function check(name: string, slot: Slot): Promise<LoadedModel> {
    try {
      const entry = await servedEntry(store, name);
      if (!entry) throw new Problem(404, await whyNothingIsServed(store, name));
      if (entry.version !== slot.loaded?.model.version) slot.loaded = await load(name, entry.version);
      slot.fault = undefined;
    } catch (error) {
      if (error instanceof Problem) {
        // Names that callers mistype must not pile up.
        slots.delete(name);
        throw error;
      }
      // A damaged file or a store that is out of reach leaves the last good model serving.
      const { message } = error as Error;
      if (message !== slot.fault) onError(error as Error);
      slot.fault = message;
    } finally {
      slot.checking = undefined;
      slot.checkedAt = Date.now();
    }
    if (!slot.loaded) throw unavailable(name);
    return slot.loaded;
  }

  function served(name: string): LoadedModel | Promise<LoadedModel> {
    const slot = slots.get(name) ?? { checkedAt: 0 };
    slots.set(name, slot);
    // The wall clock, since it keeps running while a Lambda is frozen or a laptop sleeps.
    const age = Math.abs(Date.now() - slot.checkedAt);
    // The caller who starts a check waits for it: a Lambda does nothing between requests. The others need not.
    if (slot.loaded && age < (slot.checking ? 2 * refreshMs : refreshMs)) return slot.loaded;
    slot.checking ??= check(name, slot);
    return slot.checking;
  }

  async function loadPinned(name: string, version: string, key: string): Promise<LoadedModel> {
    try {
      if (!(await hasBeenServed(store, name, version))) throw neverServed(name, version);
      const loaded = await load(name, version);
      if (pinned.size > MAX_PINNED_VERSIONS) pinned.delete(pinned.keys().next().value as string);
      return loaded;
    } catch (error) {
      pinned.delete(key);
      if (error instanceof Problem) throw error;
      onError(error as Error);
      throw unavailable(name);
    }
  }

  return async (name, version) => {
    if (version === undefined) return served(name);
    const current = slots.get(name)?.loaded;
    if (current?.model.version === version) return current;
    const key = JSON.stringify([name, version]);
    const loading = pinned.get(key) ?? loadPinned(name, version, key);
    // A map keeps the order of insertion, so the first key is the one unused for longest.
    pinned.delete(key);
    pinned.set(key, loading);
    return loading;
  };
}
