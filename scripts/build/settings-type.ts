/** The part of JSON Schema that the settings and a prediction use. */
export interface Schema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  items?: Schema | Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  additionalProperties?: Schema | boolean;
}

/** A schema as a TypeScript type, so that users get its type without installing zod. */
export function typeOf(schema: Schema): string {
  const { type, anyOf, items, properties, required = [], additionalProperties } = schema;
  const values = 'const' in schema ? [schema.const] : schema.enum;
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (anyOf) return anyOf.map(typeOf).join(' | ');
  if (Array.isArray(type)) return type.map((one) => typeOf({ ...schema, type: one })).join(' | ');
  if (items) return Array.isArray(items) ? `[${items.map(typeOf).join(', ')}]` : `Array<${typeOf(items)}>`;
  if (properties) {
    const members = Object.entries(properties).map(
      ([key, value]) =>
        `${commentOf(value)}${JSON.stringify(key)}${required.includes(key) ? '' : '?'}: ${typeOf(value)};`,
    );
    return `{\n${members.join('\n').replace(/^/gm, '  ')}\n}`;
  }
  if (typeof additionalProperties === 'object') return `Record<string, ${typeOf(additionalProperties)}>`;
  if (type === 'integer') return 'number';
  if (type && ['string', 'number', 'boolean', 'null'].includes(type)) return type;
  throw new Error(`No TypeScript type is known for the schema ${JSON.stringify(schema)}.`);
}

function commentOf(schema: Schema): string {
  const text = [schema.description, 'default' in schema && `@default ${JSON.stringify(schema.default)}`].filter(
    Boolean,
  );
  return text.length > 0 ? `/** ${text.join(' ')} */\n` : '';
}
