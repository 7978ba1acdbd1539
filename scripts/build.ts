import { rm } from 'node:fs/promises';
import { buildFunctions } from './build/functions.ts';
import { buildKernels } from './build/kernels.ts';
import { buildPackage } from './build/package.ts';
import { buildTypes } from './build/types.ts';

await rm('dist', { recursive: true, force: true });
await buildKernels();
await Promise.all([buildPackage(), buildFunctions(), buildTypes()]);
