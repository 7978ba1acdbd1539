import { expect } from 'vitest';
import * as z from 'zod';

/** A validator for one of an OpenAPI document's schemas. Members that the document does not list are faults too. */
export function validatorOf(document, schema) {
  const text = JSON.stringify({ ...schema, $defs: document.components.schemas });
  const closed = JSON.parse(text.replaceAll('#/components/schemas/', '#/$defs/'), (_, value) =>
    value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
  );
  return z.fromJSONSchema(closed);
}

/** Calls the application, and fails unless the document describes the answer's status, type and content. */
export async function callDocumented(app, document, path, init = {}) {
  const response = await app.request(path, init);
  const { pathname } = new URL(path, 'http://localhost');
  const route = Object.keys(document.paths).find((each) =>
    new RegExp(`^${each.replace(/\{\w+\}/g, '[^/]+')}$`).test(pathname),
  );
  const { responses } = document.paths[route][(init.method ?? 'GET').toLowerCase()];
  const type = response.headers.get('content-type').split(';')[0];
  const text = await response.text();
  expect(responses[response.status]?.content, `${response.status} from ${path}: ${text}`).toHaveProperty([type]);
  const body = type.endsWith('json') ? JSON.parse(text) : text;
  validatorOf(document, responses[response.status].content[type].schema).parse(body);
  return { status: response.status, headers: response.headers, body };
}
