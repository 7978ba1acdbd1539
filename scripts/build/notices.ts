import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const BUNDLED_SOURCES = ['shared', 'cli', 'functions'];
const PACKAGE_IMPORT = /(?:^(?:import|export) (?!type )[^;]*?from |\bimport\(|^import )'((?:@[\w.-]+\/)?\w[\w.:-]*)/gm;
const LEGAL_FILE = /^(licen[sc]e|notice|copying)/i;

/** Writes the licence of every library that the bundles may hold: those that the source imports, and theirs. */
export function buildNotices(): void {
  const folders = new Set(importedPackages().map((name) => installed(name, '.')));
  const packagesByText = new Map<string, string[]>();
  for (const folder of folders) {
    const {
      name,
      version,
      license,
      dependencies = {},
    } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    for (const needed of Object.keys(dependencies)) folders.add(installed(needed, folder));
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
    const text = texts.join('\n\n') || 'The package names its licence and ships no text of it.';
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => `${packages.sort().join('\n')}\n\n${text}`).sort();
  const heading = 'The bundles in this folder contain code from these libraries, under these licences.';
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${[heading, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`);
}

function importedPackages(): string[] {
  return BUNDLED_SOURCES.flatMap((top) =>
    readdirSync(top, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('.ts'))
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
