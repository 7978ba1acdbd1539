export async function buildFunctions(): Promise<void> {}
