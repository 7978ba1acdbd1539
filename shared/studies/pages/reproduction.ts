import { basename } from 'node:path';
import { barChart } from '../../report/bar-chart.ts';
import { lineChart, rocChart } from '../../report/charts.ts';
import { type Content, columns, folded, html, note, renderPage, type Section } from '../../report/page.ts';
import { confusionTable, explained, type Row, table } from '../../report/tables.ts';
import { decimals, finePercent } from '../../text/figures.ts';
import type { ProtocolName } from '../papers/protocols.ts';
import { STUDIES } from '../papers/registry.ts';
import type { Study } from '../papers/study.ts';
import type { Figures, ReproducedFile, ReproducedRow, Reproduction, Result } from '../reproduce.ts';
import { auditNotes, type ColumnChoice, chosenColumns } from './parts.ts';
import { FIGURE_LABELS, figureCells, identityOf, SOURCE_LABELS, type Source, sourcesOf } from './wording.ts';

/** One table's part of the page. */
interface Part {
  study: Study;
  file: ReproducedFile;
  /** The file's name, which keeps captions apart where there are several. */
  name: string;
  rows: ReproducedRow[];
  /** The paper's own method, or the first that was run. */
  lead: ReproducedRow;
}

const COLOUR_OF: Record<Source, number> = { published: 6, reproduced: 1, asDescribed: 3, leakFree: 0 };
const MAX_CURVES = 5;

function resultsOf({ protocols }: Study, row: ReproducedRow): { protocol: ProtocolName; result: Result }[] {
  return protocols.map(({ name }) => ({ protocol: name, result: row[name] as Result }));
}

function headline({ study, name, lead, file: { data } }: Part): Content {
  const { method, published, reproduced, asDescribed, leakFree } = lead;
  const found = ({ accuracy, recall }: Figures): string =>
    `accuracy ${finePercent(accuracy)} and recall ${finePercent(recall)}`;
  const commoner = Math.max(data.events, data.rows - data.events) / data.rows;
  return html`<dt>${name}</dt><dd>${study.methods[method].label}: ${published && `published with ${found(published)}; `}reproduced under the leaky protocol with ${found(reproduced)}.
${asDescribed && `As the text describes it, ${found(asDescribed)}.`}
<b>Leak-free, ${found(leakFree)}</b>, at a precision of ${finePercent(leakFree.precision)} and an AUC of ${decimals(3)(leakFree.auc)}.
Giving every real patient the same answer has an accuracy of ${finePercent(commoner)}.</dd>`;
}

function resultsTable({ study, name, rows }: Part): Content {
  const linesOf = (row: ReproducedRow): Row[] => [
    { cells: [`${study.methods[row.method].label} (${decimals(1)(row.seconds)} s)`, ''], look: 'strong' },
    ...sourcesOf(row).map(
      ({ source, figures }): Row => ({ cells: [SOURCE_LABELS[source], ...figureCells(figures)], look: 'inner' }),
    ),
  ];
  return html`${table({ caption: `Results on ${name}`, head: ['Method', ...Object.values(FIGURE_LABELS)], rows: rows.flatMap(linesOf) })}
${note('A row is flagged at a risk above 0.5, as in the paper, and the folds’ test rows are pooled. The seconds are what the method alone takes for the reproduced protocol, on one thread.')}`;
}

function barCharts({ study, rows, lead }: Part): Content {
  const chart = (title: string, bars: Parameters<typeof barChart>[0]['bars']): Content =>
    barChart({ title, bars, format: decimals(3), full: 1 });
  const labelOf = (row: ReproducedRow): string => study.methods[row.method].label;
  const byMethod = (['accuracy', 'recall'] as const).flatMap((figure) =>
    (['reproduced', 'leakFree'] as const).map((source) =>
      chart(
        `${SOURCE_LABELS[source]}: ${figure}`,
        rows.map((row) => ({ label: labelOf(row), value: row[source][figure], colour: COLOUR_OF[source] })),
      ),
    ),
  );
  const byFigure = (Object.keys(FIGURE_LABELS) as (keyof Figures)[]).map((figure) =>
    chart(
      FIGURE_LABELS[figure],
      sourcesOf(lead).flatMap(({ source, figures: { [figure]: value } }) =>
        value === null ? [] : [{ label: SOURCE_LABELS[source], value, colour: COLOUR_OF[source] }],
      ),
    ),
  );
  return html`${columns(byMethod)}<h3>${labelOf(lead)}, figure by figure</h3>${columns(byFigure, 'narrow')}`;
}

function rocCharts({ study, rows }: Part): Content {
  const chartsOf = (shown: ReproducedRow[]): Content =>
    columns(
      study.protocols.map(({ name }) =>
        rocChart(
          SOURCE_LABELS[name],
          shown.map((row) => {
            const { auc, roc } = row[name] as Result;
            return { label: `${study.methods[row.method].label} (${decimals(3)(auc)})`, points: roc };
          }),
        ),
      ),
    );
  const [first, ...rest] = Array.from({ length: Math.ceil(rows.length / MAX_CURVES) }, (_, group) =>
    chartsOf(rows.slice(group * MAX_CURVES, (group + 1) * MAX_CURVES)),
  );
  return html`<h3>ROC curves, with their AUC</h3>${first}${rest.length > 0 && folded('The other methods’ curves', rest)}`;
}

function confusionMatrices({ study, name, rows, lead }: Part): Content {
  const matricesOf = (row: ReproducedRow): Content =>
    columns(
      resultsOf(study, row).map(({ protocol, result }) =>
        confusionTable(`${study.methods[row.method].label} on ${name}: ${SOURCE_LABELS[protocol]}`, result.confusion),
      ),
    );
  const others = rows.filter((row) => row !== lead);
  return html`<h3>Confusion matrices</h3>${matricesOf(lead)}
${note('The leaky protocol’s test rows include the added ones, so it counts more events than the table has.')}
${others.length > 0 && folded('The other methods’ matrices', others.map(matricesOf))}`;
}

function selection({ study, file, name, rows }: Part): Content {
  const runs = rows.flatMap((row) =>
    resultsOf(study, row).flatMap(({ protocol, result: { selections } }) =>
      selections ? [{ label: study.methods[row.method].label, source: SOURCE_LABELS[protocol], selections }] : [],
    ),
  );
  if (runs.length === 0) return null;
  const published = file.table && study.publishedColumns?.[file.table];
  const choices: ColumnChoice[] = [
    ...(published
      ? [{ label: explained(study.methods[study.own].label, SOURCE_LABELS.published), folds: [published] }]
      : []),
    ...runs.map(({ label, source, selections }) => ({
      label: explained(label, source),
      folds: selections.map(({ selected }) => selected),
    })),
  ];
  const curves = runs
    .filter(({ selections }) => selections[0].convergence.length > 1)
    .map(({ label, source, selections }) =>
      lineChart({
        title: `${label}: ${source}`,
        x: { label: 'Iteration' },
        y: { label: 'Lowest cost so far', format: decimals(3) },
        series: selections.map(({ convergence }, fold) => ({
          label: `Fold ${fold + 1}`,
          points: convergence.map((value, iteration) => ({ x: iteration + 1, value })),
        })),
      }),
    );
  return html`${chosenColumns(`Columns chosen on ${name}, by folds`, file.data, choices)}
${curves.length > 0 && html`<h3>Convergence</h3>${columns(curves)}${note('The cost is 0.99 × error + 0.01 × the share of columns. Under both protocols it is measured on oversampled training rows, so it is no estimate of the error on patients.')}`}`;
}

function tableSection(part: Part, place: number): Section {
  const body = html`<p>${identityOf(part.file)}.</p>
${[resultsTable, barCharts, rocCharts, confusionMatrices, selection].map((render) => render(part))}${auditNotes(part.file.warnings)}`;
  return { id: `table-${place + 1}`, title: part.name, body };
}

/** A paper's tables and figures, redrawn under each protocol. */
export function renderReproduction({ study: studyName, seed, files, rows: all }: Reproduction): string {
  const study = STUDIES[studyName];
  const namesDiffer = new Set(files.map(({ file }) => basename(file))).size === files.length;
  const parts = files.map((file): Part => {
    const rows = all.filter((row) => row.file === file.file);
    const lead = rows.find(({ method }) => method === study.own) ?? rows[0];
    return { study, file, name: namesDiffer ? basename(file.file) : file.file, rows, lead };
  });
  const protocols = table({
    caption: 'Protocols',
    head: ['Name', 'What is done'],
    rows: study.protocols.map(({ name, description }) => [SOURCE_LABELS[name], description]),
    prose: true,
  });
  const choices = table({ caption: 'Our choices', head: ['Topic', 'Choice'], rows: study.choices, prose: true });
  return renderPage({
    kicker: `strokecast reproduction · ${studyName} · seed ${seed}`,
    title: study.title,
    opening: html`<p>${study.citation}</p>
<div class="verdict"><h2>In short</h2><dl>${parts.map(headline)}<dt>Why they differ</dt><dd>${study.cause}</dd></dl></div>`,
    sections: [
      {
        id: 'protocols',
        title: 'Protocols',
        body: html`${protocols}<p>The methods are the same under every protocol. The leak-free figures are the ones to expect for new patients. A threshold of 0.5 suits a rare event poorly, so a low recall does not mean that a method cannot rank patients: the AUC shows that.</p>`,
      },
      ...parts.map(tableSection),
      {
        id: 'choices',
        title: 'Where the paper is silent',
        body: html`<p>This is an independent implementation from the paper’s text, without its authors’ code. A difference from a published figure may come from the choices below. Where the paper’s figures guided a choice, its entry says so.</p>${choices}`,
      },
    ],
  });
}
