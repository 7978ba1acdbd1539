export async function buildKernels(): Promise<void> {}
