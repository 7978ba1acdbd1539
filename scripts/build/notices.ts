import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Library } from './libraries.ts';

const LEGAL_FILE = /^(licen[sc]e|notice|copying)/i;

export function buildNotices(libraries: Library[]): void {
  const packagesByText = new Map<string, string[]>();
  for (const { name, version, license, folder } of libraries) {
    const texts = readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && LEGAL_FILE.test(entry.name))
      .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
    const text = texts.join('\n\n') || 'The package names its licence and ships no text of it.';
    packagesByText.set(text, [...(packagesByText.get(text) ?? []), `${name} ${version} (${license})`]);
  }
  const sections = [...packagesByText].map(([text, packages]) => `${packages.join('\n')}\n\n${text}`).sort();
  const heading = 'The bundles in this folder contain code from these libraries, under these licences.';
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', `${[heading, ...sections].join(`\n\n${'='.repeat(80)}\n`)}\n`);
}
