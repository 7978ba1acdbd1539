import { rm } from 'node:fs/promises';
import { buildFunctions } from './build/functions.ts';
import { buildKernels } from './build/kernels.ts';
import { bundledLibraries } from './build/libraries.ts';
import { buildNotices } from './build/notices.ts';
import { buildPackage } from './build/package.ts';
import { buildPage } from './build/page.ts';
import { buildSbom } from './build/sbom.ts';
import { buildTypes } from './build/types.ts';

await rm('dist', { recursive: true, force: true });
await buildKernels();
const [command, functions, page] = await Promise.all([buildPackage(), buildFunctions(), buildPage(), buildTypes()]);
const libraries = bundledLibraries([command, ...functions, page]);
buildNotices(libraries);
buildSbom(libraries);
