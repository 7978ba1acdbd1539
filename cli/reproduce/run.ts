import { checkedNames } from '../../shared/studies/names.ts';
import { renderReproduction } from '../../shared/studies/pages/reproduction.ts';
import {
  FIGURE_LABELS,
  figureCells,
  identityOf,
  SOURCE_LABELS,
  sourcesOf,
} from '../../shared/studies/pages/wording.ts';
import { STUDIES } from '../../shared/studies/papers/registry.ts';
import { type Reproduction, reproduce, type StudyTable } from '../../shared/studies/reproduce.ts';
import { decimals } from '../../shared/text/figures.ts';
import { printable } from '../../shared/text/messages.ts';
import { loadSettings } from '../inputs.ts';
import { onThreads, openFolder, publish, readTable, type StudyOptions } from '../studies/session.ts';
import { alignColumns, noticeLines } from '../terminal.ts';

function reproductionSections({ study, files, rows }: Reproduction): string[][] {
  const { protocols, cause } = STUDIES[study];
  const tables = files.flatMap((file) => [
    [printable(`${file.file}: ${identityOf(file)}`)],
    alignColumns([
      ['Method', 'Figures', ...Object.values(FIGURE_LABELS), 'Seconds'],
      ...rows
        .filter((row) => row.file === file.file)
        .flatMap((row) =>
          sourcesOf(row).map(({ source, figures }, place) => [
            place === 0 ? row.method : '',
            SOURCE_LABELS[source],
            ...figureCells(figures),
            source === 'reproduced' ? decimals(1)(row.seconds) : '',
          ]),
        ),
    ]),
    noticeLines('Warnings:', file.warnings),
  ]);
  const key = protocols.map(({ name, description }) => `${SOURCE_LABELS[name]}: ${description}`);
  return [...tables, [...key, cause]];
}

export async function run(
  study: string,
  files: string[],
  options: StudyOptions & { methods?: string[] },
): Promise<void> {
  checkedNames('study', [study], Object.keys(STUDIES));
  const everyMethod = Object.keys(STUDIES[study].methods);
  const methods = checkedNames('method', options.methods ?? everyMethod, everyMethod);
  const settings = await loadSettings(options);
  const tables: StudyTable[] = [];
  for (const file of new Set(files)) tables.push(await readTable(file, settings));
  const folder = await openFolder(options, study);
  const figures = await onThreads(options.threads, (run) =>
    reproduce({ study, methods, tables, seed: settings.seed }, run),
  );
  await publish(folder, { figures, page: renderReproduction(figures), text: reproductionSections(figures) }, options);
}
