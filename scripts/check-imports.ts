import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, normalize, sep } from 'node:path';

/** A folder imports only from itself and from rows above its own. */
const LAYERS = [
  ['shared/core'],
  ['shared/results', 'shared/sample'],
  ['shared/kernels', 'shared/text'],
  ['shared/learners', 'shared/splits'],
  ['shared/outcome', 'shared/units'],
  ['shared/table'],
  ['shared/prepare', 'shared/resample', 'shared/select'],
  ['shared/ensemble', 'shared/store'],
  ['shared/settings'],
  ['shared/model'],
  ['shared/method', 'shared/explain', 'shared/evaluate', 'shared/equation'],
  ['shared/drift'],
  ['shared/predict', 'shared/report'],
  ['shared/registry'],
  ['shared/validation', 'shared/run'],
  ['shared/pipeline', 'shared/studies', 'shared/api', 'shared/batch'],
  ['functions', 'cli', 'library', 'infra'],
];
const ENTRY_LAYER = LAYERS.length - 1;
const INPUT_OUTPUT = /^(node:fs|@aws-sdk\/)/;

function folderOf(path: string): string {
  const [top, second] = path.split(sep);
  return top === 'shared' ? `${top}/${second}` : top;
}

function layerOf(folder: string): number {
  return LAYERS.findIndex((layer) => layer.includes(folder));
}

function faultOf(file: string, imported: string): string | undefined {
  const folder = folderOf(file);
  const layer = layerOf(folder);
  if (layer < 0) return `${folder} has no place in the layers`;
  if (INPUT_OUTPUT.test(imported) && layer < ENTRY_LAYER && folder !== 'shared/store') {
    return 'in shared/, only store/ touches disk or AWS';
  }
  if (!imported.startsWith('.')) return undefined;
  const path = normalize(join(dirname(file), imported));
  const target = folderOf(path);
  const targetLayer = layerOf(target);
  const allowed =
    target === folder ||
    path === 'package.json' ||
    (targetLayer >= 0 && (targetLayer < layer || layer === ENTRY_LAYER));
  return allowed ? undefined : `${folder} may not import from ${target}`;
}

const files = ['shared', ...LAYERS[ENTRY_LAYER]]
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((file) => join(top, file)))
  .filter((file) => /\.tsx?$/.test(file));
for (const file of files) {
  for (const [, imported] of readFileSync(file, 'utf8').matchAll(/(?:\bfrom |\bimport\(|^import )'([^']+)'/gm)) {
    const fault = faultOf(file, imported);
    if (!fault) continue;
    console.error(`${file} imports ${imported}: ${fault}`);
    process.exitCode = 1;
  }
}
console.error(`Checked the imports of ${files.length} files.`);
