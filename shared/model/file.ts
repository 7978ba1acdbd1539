import { createHash } from 'node:crypto';
import { fromBytes, toBytes } from '../core/bytes.ts';
import { InputError } from '../core/errors.ts';
import type { Metrics } from '../results/summary.ts';
import type { Model, TrainedModel } from './model.ts';

const KIND = 'strokecast-model';
/** Raise it with any change that an earlier release could not score, or would score differently. */
export const FORMAT = 2;

/** The same in every format, so that any release can say why it cannot open a file. */
interface Envelope {
  kind: typeof KIND;
  format: number;
  sha256: string;
  /** The `Model`, as CBOR. */
  body: Uint8Array;
}

function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex');
}

/** Adds the figures and the version. */
export function sealModel(model: TrainedModel, metrics: Metrics): Model {
  return { version: sha256(toBytes({ ...model, metrics })).slice(0, 12), ...model, metrics };
}

export function encodeModel(model: Model): Uint8Array {
  const body = toBytes(model);
  // A recalibrated model of format 1 reads cells as before, but a release that knows only that format would misscore it.
  const format = model.recalibration ? FORMAT : model.format;
  return toBytes({ kind: KIND, format, sha256: sha256(body), body } satisfies Envelope);
}

function openEnvelope(bytes: Uint8Array): Partial<Envelope> | undefined {
  try {
    return fromBytes<Partial<Envelope>>(bytes);
  } catch {
    return undefined;
  }
}

/** `origin` names the file in the `InputError` for a damaged, foreign or newer one. */
export function decodeModel(bytes: Uint8Array, origin: string): Model {
  const { kind, format, sha256: checksum, body } = openEnvelope(bytes) ?? {};
  if (kind === KIND && typeof format === 'number' && format > FORMAT) {
    throw new InputError(
      `${origin} has model format ${format}, and this strokecast reads up to format ${FORMAT}. Upgrade strokecast.`,
    );
  }
  if (kind !== KIND || !(body instanceof Uint8Array) || sha256(body) !== checksum) {
    throw new InputError(
      `${origin} is truncated or damaged, or is not a strokecast model. Copy it again, train again, or promote another version.`,
    );
  }
  const model = fromBytes<Model>(body);
  return { ...model, format: model.format ?? format };
}
