import type { Context } from 'hono';
import * as z from 'zod';
import { MAX_BODY_BYTES } from '../../../shared/api/limits.ts';
import { readBody } from '../../../shared/api/request.ts';
import { Problem, respond } from '../../../shared/api/responses.ts';
import type { Choices } from '../shown.ts';

// A file travels behind its request's JSON, whose length a header gives. It needs no encoding and no parser.
const JSON_LENGTH = 'json-length';

/** A file waits in memory, so that no copy of it is left on disk. */
const MAX_FILE_BYTES = 200_000_000;

export interface Table {
  name: string;
  bytes: Uint8Array;
}

/** The settings' own schema checks them later, with its own words. */
export const choicesShape = z.record(z.string(), z.unknown()) as z.ZodType<Choices>;

function parse<Shape extends z.ZodRawShape>(bytes: Uint8Array, shape: Shape): z.output<z.ZodObject<Shape>> {
  try {
    return z.object(shape).parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    // A parser's own message would quote the body.
    throw new Problem(400, 'This is not a request that the page sends. Reload the page.');
  }
}

export async function readRequest<Shape extends z.ZodRawShape>(
  context: Context,
  shape: Shape,
): Promise<z.output<z.ZodObject<Shape>>> {
  return parse(await readBody(context, MAX_BODY_BYTES, 'Shorten what you typed.'), shape);
}

export async function readUpload<Shape extends z.ZodRawShape>(
  context: Context,
  shape: Shape,
): Promise<[Table, z.output<z.ZodObject<Shape>>]> {
  const body = await readBody(context, MAX_FILE_BYTES, 'Compress the file with gzip, or use the "strokecast" command.');
  const length = Math.min(Number(context.req.header(JSON_LENGTH)), MAX_BODY_BYTES);
  const json = body.subarray(0, length);
  const { file } = parse(json, { file: z.string().min(1).max(255) });
  return [{ name: file, bytes: body.subarray(length) }, parse(json, shape)];
}

export function respondWithFile(answer: object, file: Uint8Array): Response {
  const json = Buffer.from(JSON.stringify(answer));
  const headers = { [JSON_LENGTH]: String(json.length) };
  return respond(Buffer.concat([json, file]), 'application/octet-stream', { headers });
}
