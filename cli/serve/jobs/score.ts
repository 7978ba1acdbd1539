import { parse } from 'node:path';
import { InputError } from '../../../shared/core/errors.ts';
import type { PredictionCounts } from '../../../shared/drift/counts.ts';
import type { Model } from '../../../shared/model/model.ts';
import { type ScoredTable, scoreTable } from '../../../shared/predict/score-table.ts';
import { parseSettings } from '../../../shared/settings/settings.ts';
import { grouped, shortPercent } from '../../../shared/text/figures.ts';
import { counted, percent } from '../../../shared/text/messages.ts';
import { orRefusal } from '../choices/answers.ts';
import { savedChoices } from '../choices/saved.ts';
import type { Refusable, ScoredFile } from '../shown.ts';
import type { JobContext, ModelJob } from './context.ts';

/** The risks wait in memory too, and a compressed file can hold many patients. */
const MAX_CSV_BYTES = 500_000_000;

export interface Scores {
  shown: ScoredFile;
  counts: PredictionCounts;
  csv: Uint8Array;
}

async function collect(text: AsyncIterable<string>): Promise<Uint8Array> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const part of text) {
    parts.push(Buffer.from(part));
    size += Buffer.byteLength(part);
    if (size > MAX_CSV_BYTES) {
      throw new InputError(
        `The risks would take over ${MAX_CSV_BYTES / 1e6} MB. Split the file, or use "strokecast predict".`,
      );
    }
  }
  return Buffer.concat(parts);
}

function showFailures({ counts, failures }: ScoredTable): ScoredFile['failures'] {
  if (failures.length === 0) return undefined;
  const listed = failures.length < counts.refused ? `These are the first ${failures.length}. ` : '';
  const hasIds = failures.some(({ id }) => id !== '');
  return {
    caption: `${listed}The download has every such row, with no risk and with the cause under "error".`,
    headings: ['Line', ...(hasIds ? ['Patient'] : []), 'Why'],
    rows: failures.map(({ line, id, error }) => [String(line), ...(hasIds ? [id] : []), error]),
  };
}

function showScores(file: string, { version, threshold }: Model, table: ScoredTable): ScoredFile {
  const { scored, flagged, refused, imputed, outOfRange } = table.counts;
  const among = (count: number): string => (count > 0 ? `${grouped(count)} (${percent(count / scored)})` : 'None');
  const ofAll = `${grouped(scored)} of ${counted(scored + refused, 'row')} scored`;
  return {
    standing:
      refused === 0
        ? { tone: 'good', text: `${counted(scored, 'row')} scored` }
        : { tone: scored > 0 ? 'warn' : 'bad', text: `${ofAll}; ${grouped(refused)} could not be` },
    fileName: `${parse(file).name}-risks.csv`,
    facts: [
      ['Scored by', `Version ${version}`],
      [`Flagged, at ${shortPercent(threshold)} or more`, among(flagged)],
      ['With a value missing', among(imputed)],
      ['Beyond the training range', among(outOfRange)],
    ],
    notices: table.notices.map(({ message }) => message),
    failures: showFailures(table),
  };
}

/** What `predict` writes, and an account of it. */
export function score({ source, store }: JobContext, { name, model, choices }: ModelJob): Promise<Refusable<Scores>> {
  return orRefusal(choices, async () => {
    const saved = await savedChoices(store, name);
    const { keep, encoding = saved.encoding, decimal = saved.decimal } = parseSettings(choices);
    const table = await scoreTable(source, model, { format: 'csv', keep, encoding, decimal });
    const csv = await collect(table.text);
    return { shown: showScores(source.name, model, table), counts: table.counts, csv };
  });
}
