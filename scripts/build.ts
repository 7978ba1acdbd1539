import { rm } from 'node:fs/promises';
import { buildFunctions } from './build/functions.ts';
import { buildKernels } from './build/kernels.ts';
import { buildNotices } from './build/notices.ts';
import { buildPackage } from './build/package.ts';
import { buildPage } from './build/page.ts';
import { buildTypes } from './build/types.ts';

await rm('dist', { recursive: true, force: true });
await buildKernels();
await Promise.all([buildPackage(), buildFunctions(), buildPage(), buildTypes()]);
buildNotices();
