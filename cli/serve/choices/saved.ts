import { mergeSettings, storedSettings } from '../../../shared/settings/layers.ts';
import { parseSettings } from '../../../shared/settings/settings.ts';
import { keys } from '../../../shared/store/keys.ts';
import { checkModelName } from '../../../shared/store/names.ts';
import { type Store, toJson } from '../../../shared/store/store.ts';
import type { Choices } from '../shown.ts';

// The page's choices are the model's stored settings, so the command and the cloud train the next export alike.

export async function savedChoices(store: Store | undefined, name: string): Promise<Choices> {
  return store ? mergeSettings(await storedSettings(store, checkModelName(name))) : {};
}

export async function saveChoices(store: Store, name: string, choices: Choices): Promise<void> {
  parseSettings(choices);
  await store.write(keys.settings(checkModelName(name)), toJson(choices));
}

/** Nothing that the page makes takes the place of a served version unasked. */
export function keepingServed<Given extends Choices>(choices: Given): Given {
  return { ...choices, promotion: choices.promotion === 'manual' ? 'manual' : 'first' };
}
