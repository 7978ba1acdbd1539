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

const SCORING = /^(shared\/(model\/scorer\.ts|predict\/|api\/)|functions\/inference\/)/;
const FITTING = [
  /^shared\/(kernels|resample|select|splits|outcome|method|pipeline)\//,
  /^shared\/learners\/(?!fitted\.ts|scoring\/)/,
  /^shared\/ensemble\/(?!ensemble\.ts)/,
  /\/(fit-[\w-]+|prepare)\.ts$/,
];

interface Import {
  name: string;
  isType: boolean;
}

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

function importsOf(file: string): Import[] {
  const found = readFileSync(file, 'utf8').matchAll(
    /(?:^(?:import|export) (type )?[^;']*?\bfrom |\bimport\(|^import )'([^']+)'/gm,
  );
  return [...found].map(([, type, name]) => ({ name, isType: Boolean(type) }));
}

/** Follows what scoring loads, however indirectly. */
function fittingReachedByScoring(imports: Map<string, Import[]>): string[] {
  const loaded = new Set([...imports.keys()].filter((file) => SCORING.test(file.replaceAll(sep, '/'))));
  const faults: string[] = [];
  for (const file of loaded) {
    for (const { name, isType } of imports.get(file) ?? []) {
      if (isType || !name.startsWith('.')) continue;
      const path = join(dirname(file), name);
      if (FITTING.some((pattern) => pattern.test(path.replaceAll(sep, '/'))))
        faults.push(`${file} imports ${name}: scoring may not load fitting code`);
      else loaded.add(path);
    }
  }
  return faults;
}

const files = ['shared', ...LAYERS[ENTRY_LAYER]]
  .flatMap((top) => readdirSync(top, { recursive: true, encoding: 'utf8' }).map((file) => join(top, file)))
  .filter((file) => /\.tsx?$/.test(file));
const imports = new Map(files.map((file) => [file, importsOf(file)]));
const faults = [
  ...files.flatMap((file) =>
    (imports.get(file) ?? []).flatMap(({ name }) => {
      const fault = faultOf(file, name);
      return fault ? [`${file} imports ${name}: ${fault}`] : [];
    }),
  ),
  ...fittingReachedByScoring(imports),
];
for (const fault of faults) console.error(fault);
console.error(`Checked the imports of ${files.length} files.`);
process.exitCode = faults.length > 0 ? 1 : 0;
