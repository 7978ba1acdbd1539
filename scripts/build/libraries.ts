import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

export interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
}

const BUNDLED_SOURCES = ['shared', 'cli', 'library', 'functions'];
const PACKAGE_IMPORT = /(?:^(?:import|export) (?!type )[^;]*?from |\bimport\(|^import )'((?:@[\w.-]+\/)?\w[\w.:-]*)/gm;

/** Every library that the bundles may hold: those that the source imports, and theirs. */
export function bundledLibraries(): Library[] {
  const folders = new Set(importedPackages().map((name) => installed(name, '.')));
  const libraries = new Map<string, Library>();
  for (const folder of folders) {
    const manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const { name, version, license, dependencies = {} } = manifest;
    for (const needed of Object.keys(dependencies)) folders.add(installed(needed, folder));
    libraries.set(`${name}@${version}`, { name, version, license, folder });
  }
  return [...libraries.keys()].sort().map((key) => libraries.get(key) as Library);
}

function importedPackages(): string[] {
  return BUNDLED_SOURCES.flatMap((top) =>
    readdirSync(top, { recursive: true, encoding: 'utf8' })
      .filter((file) => /\.tsx?$/.test(file))
      .flatMap((file) => [...readFileSync(join(top, file), 'utf8').matchAll(PACKAGE_IMPORT)])
      .map(([, name]) => name)
      .filter((name) => !name.startsWith('node:')),
  );
}

/** Node's own search: the nearest node_modules, then those above it. */
function installed(name: string, from: string): string {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return folder;
  if (from === '.') throw new Error(`${name} is imported but not installed. Run "npm ci".`);
  return installed(name, dirname(from));
}
