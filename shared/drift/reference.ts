import type { TrainedModel } from '../model/model.ts';
import type { FieldProfile } from '../model/profile.ts';

/** The patients with whom recent ones are compared. */
export interface Expected {
  inputs: FieldProfile[];
  patients: number;
  events: number;
  risk: FieldProfile & { mean: number };
  flagged: number | null;
  /** As in "against 5% in training". */
  when: string;
}

/** A model of format 1 keeps nothing of its risks, but their mean is its event rate. */
export function referenceOf({ reference, profile = [], training }: TrainedModel): Expected {
  return {
    inputs: reference?.inputs ?? profile,
    patients: reference?.patients ?? training.rows,
    events: reference?.events ?? training.events,
    risk: { missing: 0, mean: training.events / training.rows, ...reference?.risk },
    flagged: reference?.flagged ?? null,
    when: reference?.inputs ? 'at recalibration' : 'in training',
  };
}
