import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { typeOf } from '../../scripts/build/settings-type.ts';
import { settingsJsonSchema } from '../../scripts/settings-schema.ts';
import { parseSettings } from '../../shared/settings/settings.ts';
import { codeBlocks } from '../support/manual.ts';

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

it('documents every setting and every choice', () => {
  const page = readFileSync('docs/settings.md', 'utf8');
  const wordsOf = ({ properties = {}, enum: choices = [], items, additionalProperties }) => [
    ...Object.keys(properties),
    ...choices,
    ...[...Object.values(properties), items, additionalProperties].filter(Boolean).flatMap(wordsOf),
  ];
  const words = wordsOf(settingsJsonSchema());
  expect(words).toEqual(expect.arrayContaining(['patience', 'unit', 'splines']));
  expect(words.filter((word) => !page.includes(`\`${word}\``))).toEqual([]);
});

it("accepts the settings page's example", () => {
  const [{ code }] = codeBlocks('docs/settings.md');
  expect(parseSettings(JSON.parse(code)).columns.creatinine.missing).toEqual([9999]);
});
