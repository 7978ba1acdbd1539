import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BuildResult } from 'esbuild';

export interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
}

/** Up to the last node_modules of a path, and the package's name after it. */
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The libraries that put any code into the bundles, by name and version. */
export function bundledLibraries(builds: BuildResult[]): Library[] {
  const outputs = builds.flatMap(({ metafile }) => Object.values(metafile?.outputs ?? {}));
  const inputs = outputs.flatMap((output) => Object.entries(output.inputs));
  const bundled = inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0);
  const folders = new Set(bundled.flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []));
  const libraries = new Map<string, Library>();
  for (const folder of folders) {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    libraries.set(`${name}@${version}`, { name, version, license, folder });
  }
  return [...libraries.keys()].sort().map((key) => libraries.get(key) as Library);
}
