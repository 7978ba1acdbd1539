import { type ExportFormat, exportModel } from '../../shared/equation/export.ts';
import { chosenModel } from '../inputs.ts';
import type { ModelOptions } from '../options.ts';

export async function run(options: ModelOptions & { format: ExportFormat; version?: string }): Promise<void> {
  process.stdout.write(exportModel(await chosenModel(options), options.format));
}
