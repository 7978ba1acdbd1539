import { bpsoForest } from './bpso-forest.ts';
import { hybridEnsemble } from './hybrid-ensemble.ts';
import type { Study } from './study.ts';

export const STUDIES: Record<string, Study> = { 'bpso-forest': bpsoForest, 'hybrid-ensemble': hybridEnsemble };
