import type { Matrix } from '../core/matrix.ts';
import { type Additive, scoreAdditive } from './scoring/additive.ts';
import { expandKernel, type Kernel, scoreKernel } from './scoring/kernel.ts';
import { type Neighbours, scoreNeighbours } from './scoring/neighbours.ts';
import { type Network, scoreNetwork } from './scoring/network.ts';
import { type Quadratic, scoreQuadratic } from './scoring/quadratic.ts';
import { scoreTrees, type Trees } from './scoring/trees.ts';

/** The shapes that a fit can take in a model file. Learners share them, and scoring needs no learner. */
export type Fitted = Trees | Additive | Kernel | Neighbours | Quadratic | Network;

/** Uncalibrated log-odds, one per row. */
export function score(fitted: Fitted, x: Matrix): Float64Array {
  switch (fitted.kind) {
    case 'trees':
      return scoreTrees(fitted, x);
    case 'additive':
      return scoreAdditive(fitted, x);
    case 'kernel':
      return scoreKernel(fitted, x);
    case 'neighbours':
      return scoreNeighbours(fitted, x);
    case 'quadratic':
      return scoreQuadratic(fitted, x);
    case 'network':
      return scoreNetwork(fitted, x);
  }
}

/** The same fit, with whatever makes it quicker to score many rows. */
export function readyToScore(fitted: Fitted): Fitted {
  return fitted.kind === 'kernel' ? expandKernel(fitted) : fitted;
}
