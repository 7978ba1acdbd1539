import { COMPILED, type Kernels } from './compiled.ts';

// Small enough to compile at once: V8 compiles each function on its first call.
const instance = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(COMPILED, 'base64')));
const memory = instance.exports.memory as WebAssembly.Memory;

/** The hot loops of fitting, compiled from `assembly/`. They take addresses in their own memory. */
export const kernels = instance.exports as unknown as Kernels;

/** Whatever `work` allocates is released when it returns. */
export function withScratch<Result>(work: () => Result): Result {
  const mark = kernels.stackTop();
  try {
    return work();
  } finally {
    kernels.releaseTo(mark);
  }
}

/** A window on kernel memory. The next allocation may close it. */
export function view<Values>(
  Type: new (buffer: ArrayBuffer, offset: number, length: number) => Values,
  address: number,
  length: number,
): Values {
  return new Type(memory.buffer, address >>> 0, length);
}

/** Copies an array into kernel memory, followed by zeros, and returns its address. */
export function put(values: ArrayBufferView): number {
  const address = kernels.allocate(values.byteLength);
  const target = view(Uint8Array, address, values.byteLength + 64);
  target.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  target.fill(0, values.byteLength);
  return address;
}

/** The length of a column that the dense kernels can take. */
export function padded(rows: number): number {
  return Math.ceil(rows / 8) * 8;
}
