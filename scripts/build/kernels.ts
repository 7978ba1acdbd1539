import { writeFile } from 'node:fs/promises';
import asc from 'assemblyscript/asc';

const OPTIONS = ['-O3', '--runtime', 'stub', '--enable', 'simd', '--noAssert', '--use', 'abort=', '--bindings', 'raw'];

/** Compiles the AssemblyScript kernels into a TypeScript module, so that bundles and tests need no file beside them. */
export async function buildKernels(): Promise<void> {
  const files = new Map<string, Uint8Array | string>();
  const { error, stderr } = await asc.main(['shared/kernels/assembly/index.ts', '-o', 'kernels.wasm', ...OPTIONS], {
    writeFile: (name, content) => void files.set(name, content),
  });
  if (error) throw new Error(stderr.toString());
  const signatures = String(files.get('kernels.d.ts')).matchAll(/export function (.+;)/g);
  const source = [
    '// Written by scripts/build/kernels.ts.',
    `export interface Kernels {\n${[...signatures].map(([, signature]) => `  ${signature}\n`).join('')}}`,
    `export const COMPILED: string = '${Buffer.from(files.get('kernels.wasm') as Uint8Array).toString('base64')}';\n`,
  ];
  await writeFile('shared/kernels/compiled.ts', source.join('\n'));
}
