import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { typeOf } from '../../scripts/build/settings-type.ts';
import { settingsJsonSchema } from '../../scripts/settings-schema.ts';

it('ships the current settings schema (npm run schema writes it)', () => {
  expect(JSON.parse(readFileSync('settings.schema.json', 'utf8'))).toEqual(settingsJsonSchema());
});

it('turns a schema into a type', () => {
  const schema = {
    required: ['range'],
    properties: {
      range: { type: 'array', items: [{ type: 'number' }, { type: 'integer' }] },
      codes: { type: 'array', items: { anyOf: [{ type: 'string' }, { enum: [1, 'x'] }] }, description: 'Codes.' },
      units: { type: 'object', additionalProperties: { type: 'string' }, default: {} },
    },
  };
  expect(typeOf(schema)).toBe(
    '{\n  "range": [number, number];\n  /** Codes. */\n  "codes"?: Array<string | 1 | "x">;\n  /** @default {} */\n  "units"?: Record<string, string>;\n}',
  );
});
