import { clamp, sigmoid } from '../core/numbers.ts';
import { firstMasks, type Mask, maskOf, type Selector } from './selector.ts';

// The paper gives no constants, so these are Kennedy and Eberhart's (1997). They use no inertia: in a binary swarm
// a velocity that decays to 0 makes its bit a coin toss.
const ACCELERATION = 2;
// A bit is redrawn each round, so the clamp keeps a 2% chance of leaving any mask.
const MAX_VELOCITY = 4;

interface Particle {
  mask: Mask;
  velocity: Float32Array;
  best: Mask;
  bestCost: number;
}

/** Binary particle swarm optimisation. */
export const bpso: Selector<Particle[]> = {
  start: ({ columns }, { population }, random) =>
    firstMasks(columns.length, population, random).map((mask) => ({
      mask,
      velocity: new Float32Array(columns.length),
      best: mask,
      bestCost: Number.POSITIVE_INFINITY,
    })),
  ask: (swarm) => swarm.map(({ mask }) => mask),
  tell(swarm, costs, random) {
    const told = swarm.map((particle, index) =>
      costs[index] < particle.bestCost ? { ...particle, best: particle.mask, bestCost: costs[index] } : particle,
    );
    const leader = told.reduce((best, particle) => (particle.bestCost < best.bestCost ? particle : best));
    return told.map((particle) => {
      const pull = (goal: Mask, bit: number): number =>
        ACCELERATION * random.float() * (goal.charCodeAt(bit) - particle.mask.charCodeAt(bit));
      const velocity = particle.velocity.map((speed, bit) =>
        clamp(speed + pull(particle.best, bit) + pull(leader.best, bit), -MAX_VELOCITY, MAX_VELOCITY),
      );
      return { ...particle, velocity, mask: maskOf(velocity.length, (bit) => random.float() < sigmoid(velocity[bit])) };
    });
  },
};
