import { cellMeans, patientCells } from '../core/cells.ts';
import { byOutcome, type DatasetView, onePerPatient } from '../core/dataset.ts';
import { sum, take } from '../core/numbers.ts';
import { classWeights } from '../core/target.ts';
import type { Learner, PathStep } from './learner.ts';
import { type Neighbours, scoreNeighbours } from './scoring/neighbours.ts';

export interface NeighbourSettings {
  /** How many of the nearest prototypes vote. */
  neighbours: number;
  /** The most prototypes. Scoring takes time in proportion. */
  prototypes: number;
}

const NEIGHBOUR_COUNTS = [128, 64, 32, 16, 8];

/** Prototypes average real patients only. A class's votes add up to its weight, which its cells share by theirs. */
function fitPrototypes(view: DatasetView, settings: NeighbourSettings): Neighbours {
  const { data, rows, features } = view;
  const [others, events] = byOutcome(rows, data.outcome);
  const [otherWeight, eventWeight] = classWeights(view);
  const [rarer, commoner] = [
    { patients: onePerPatient(others, data.groups), vote: -otherWeight },
    { patients: onePerPatient(events, data.groups), vote: eventWeight },
  ].sort((a, b) => a.patients.length - b.patients.length);
  const few = patientCells(data.x, rarer.patients, features, settings.prototypes >> 1);
  const many = patientCells(data.x, commoner.patients, features, settings.prototypes - few.length);
  const votesOf = (cells: Int32Array[], vote: number): number[] => {
    const weights = cells.map((cell) => sum(take(data.weight, cell)));
    return weights.map((weight) => (vote * weight) / sum(weights));
  };
  return {
    kind: 'neighbours',
    features,
    prototypes: cellMeans(data.x, [...few, ...many], features, data.weight),
    votes: Float32Array.from([...votesOf(few, rarer.vote), ...votesOf(many, commoner.vote)]),
    count: Math.round(settings.neighbours),
  };
}

/** k nearest neighbours among averages of patients, so that the model holds no patient's row. */
export const neighbours: Learner<NeighbourSettings> = {
  label: 'Nearest neighbours',
  learnsFrom: 'oversampled',
  defaults: { neighbours: 64, prototypes: 192 },
  fit: fitPrototypes,
  *path(view, settings, _random, heldOut): Iterator<PathStep<NeighbourSettings>> {
    const fitted = fitPrototypes(view, settings);
    for (const count of NEIGHBOUR_COUNTS)
      yield { settings: { ...settings, neighbours: count }, scores: scoreNeighbours({ ...fitted, count }, heldOut) };
  },
};
