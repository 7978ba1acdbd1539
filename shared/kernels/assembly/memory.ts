// A stack of scratch memory. The caller notes the top, runs some kernels and puts the top back.
let top: usize = (__heap_base + 63) & ~63;

export function stackTop(): usize {
  return top;
}

export function releaseTo(mark: usize): void {
  top = mark;
}

/** Aligned, and with room for a vector to run past the end. The content is whatever was there before. */
export function allocate(bytes: usize): usize {
  const start = top;
  const end = (<u64>start + <u64>bytes + 127) & ~63;
  const pages = <i32>(end >> 16) + 1 - memory.size();
  if (pages > 0 && memory.grow(max(pages, 64)) < 0) unreachable();
  top = <usize>end;
  return start;
}

export function allocateZeros(bytes: usize): usize {
  const start = allocate(bytes);
  memory.fill(start, 0, top - start);
  return start;
}
