import { cellMeans, patientCells } from '../core/cells.ts';
import { byOutcome, type DatasetView, onePerPatient } from '../core/dataset.ts';
import type { Learner, PathStep } from './learner.ts';
import { type Neighbours, scoreNeighbours } from './scoring/neighbours.ts';

export interface NeighbourSettings {
  /** How many of the nearest prototypes vote. */
  neighbours: number;
  /** The most prototypes. Scoring takes time in proportion. */
  prototypes: number;
}

const NEIGHBOUR_COUNTS = [128, 64, 32, 16, 8];

/** Prototypes average real patients only. Synthetic rows and the event weight set how much each class's votes count. */
function fitPrototypes({ data, rows, features, eventWeight }: DatasetView, settings: NeighbourSettings): Neighbours {
  const [others, events] = byOutcome(rows, data.outcome);
  const [rarer, commoner] = [
    { patients: onePerPatient(others, data.groups), vote: -others.length },
    { patients: onePerPatient(events, data.groups), vote: events.length * eventWeight },
  ].sort((a, b) => a.patients.length - b.patients.length);
  const few = patientCells(data.x, rarer.patients, features, settings.prototypes >> 1);
  const many = patientCells(data.x, commoner.patients, features, settings.prototypes - few.length);
  return {
    kind: 'neighbours',
    features,
    prototypes: cellMeans(data.x, [...few, ...many], features),
    votes: Float32Array.from([
      ...few.map(() => rarer.vote / few.length),
      ...many.map(() => commoner.vote / many.length),
    ]),
    count: settings.neighbours,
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
