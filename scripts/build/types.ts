export async function buildTypes(): Promise<void> {}
