import type { EnsembleFigures } from '../../evaluate/ensemble.ts';
import type { Selection } from '../../results/held-out.ts';
import { decimals, signed, withInterval } from '../../text/figures.ts';
import { barChart } from '../bar-chart.ts';
import { lineChart, type Series } from '../charts.ts';
import type { TrainingFigures } from '../figures.ts';
import { methodName } from '../format.ts';
import { type Content, columns, firstAndRest, type Html, html, note, type Section } from '../page.ts';
import { estimateCell, explained, type Row, table } from '../tables.ts';
import { clearSign } from '../verdict/comparisons.ts';
import { usesText } from '../wording.ts';

const MAX_BARS = 16;

function memberTable({ ensemble, performance, logistic }: TrainingFigures): Html {
  const quality = ({ auc, brier }: EnsembleFigures['stack']): Content[] => [
    estimateCell(auc, decimals(3)),
    decimals(4)(brier.value),
  ];
  const members = ensemble.members.map(
    (member): Row => [
      explained(member.label, `${member.rows} rows, ${member.columns} columns`),
      ...quality(member),
      `${decimals(0)(100 * member.weight)}%`,
    ],
  );
  return table({
    caption: 'Each member on the held-out patients',
    head: ['Model', 'AUC', 'Brier score', 'Weight in the stack'],
    rows: [
      ...members,
      ['The stack alone', ...quality(ensemble.stack), ''],
      { cells: ['The vote (this model)', ...quality(performance.metrics), ''], look: 'strong' },
      ['Logistic regression', ...quality(logistic.metrics), ''],
    ],
  });
}

function stageTable({ ensemble, settings }: TrainingFigures): Content {
  if (ensemble.stages.length === 0) return undefined;
  const titles = {
    resampling: `Resampling (${methodName(settings.resampler)})`,
    selection: `Selection (${methodName(settings.selector)})`,
  };
  const rows = ensemble.stages.map(({ stage, member, gain }): Row => {
    const label = ensemble.members.find(({ name }) => name === member)?.label ?? member;
    const finding = ['A loss', 'No clear change', 'A gain'][clearSign(gain) + 1];
    return [explained(titles[stage], label), estimateCell(gain, signed(3)), finding];
  });
  return html`${table({ caption: 'What each stage gained or lost', head: ['Stage', 'Difference in AUC', 'Finding'], rows })}
${note('One member was trained with and without the stage, on the same folds. The intervals are paired.')}`;
}

/** The best cost after each round, for each fold's search and for the last, which is the served model's. */
function convergenceChart(selections: Selection[]): Content {
  if (selections.every(({ convergence }) => convergence.length < 2)) return undefined;
  const series = selections.toReversed().map(
    ({ convergence }, place): Series => ({
      label: ['This model', 'Each fold'][place],
      colour: place === 0 ? 0 : 5,
      points: convergence.map((value, round) => ({ x: round + 1, value })),
    }),
  );
  return lineChart({
    title: 'Convergence of the search',
    x: { label: 'Round', format: (round) => (Number.isInteger(round) ? String(round) : '') },
    y: { label: 'Best cost so far' },
    series,
    note: 'Lower is better. A search stops early once its best cost has stalled.',
  });
}

function chosenChart({ ensemble: { chosen, selections }, settings }: TrainingFigures): Content {
  if (settings.selector === 'none') return undefined;
  const folds = selections.length - 1;
  const chart = (part: typeof chosen, isRest: boolean): Html =>
    barChart({
      title: isRest ? 'Columns chosen less often' : 'Folds that chose each column',
      bars: part.map((column) => ({ label: `${column.label}${column.served ? ' ✓' : ''}`, value: column.folds })),
      full: folds,
      format: (count) => `${count} of ${folds}`,
      note:
        !isRest && '✓ marks the selection for this model. A column that only some folds chose is not a firm finding.',
    });
  return firstAndRest(chosen, MAX_BARS, chart);
}

export function ensembleSection(figures: TrainingFigures): Section {
  const { members, overSimple, selections } = figures.ensemble;
  const parts =
    members.length > 1 &&
    html`<p>Several models, the members, each give a risk. A stack weighs them by how well they did on patients whom they had not seen, and a vote joins the stack with the members.</p>
${memberTable(figures)}`;
  const simple =
    overSimple &&
    note(
      html`With <code>--simple</code>, the splines alone are served as one equation. This model differs from them by ${withInterval(overSimple.auc, signed(3))} in AUC and by ${withInterval(overSimple.brier, signed(4))} in Brier score.`,
    );
  const body = html`<p>${members.length === 1 && `It has one member: ${members[0].label}. `}${usesText(figures)}</p>
${parts}${simple}${stageTable(figures)}
${columns([convergenceChart(selections)])}${chosenChart(figures)}`;
  return { id: 'ensemble', title: 'How the model was built', body };
}
