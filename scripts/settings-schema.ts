import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as z from 'zod';
import { settingsSchema } from '../shared/settings/settings.ts';
import { toJson } from '../shared/store/store.ts';

/** The settings as a user writes them, so a setting with a default is optional. */
export function settingsJsonSchema(): object {
  const { $schema, ...rest } = z.toJSONSchema(settingsSchema, { io: 'input', target: 'draft-7' });
  return { $schema, title: 'strokecast settings', ...rest };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  writeFileSync('settings.schema.json', toJson(settingsJsonSchema()));
