/** Okabe and Ito's colours, darkened for white and lightened for a dark page. Lines also differ in their dashes, for print. */
const INKS = [
  ['#0b5fa5', '#6cb6f5'],
  ['#c25400', '#f5a05a'],
  ['#007a5a', '#45c9a2'],
  ['#a8457f', '#e592c4'],
  ['#8a6d00', '#dcc45a'],
  ['#3d8fc2', '#4f8fb8'],
  ['#1c2733', '#e4e9ee'],
];

/** The class that gives an element a colour of the palette. */
export function inkClass(place: number): string {
  return `ink${place % INKS.length}`;
}

function palette(theme: number): string {
  return INKS.map((inks, place) => `.${inkClass(place)} { color: ${inks[theme]}; }`).join(' ');
}

const THEMES = `
:root { color-scheme: light; --paper: #fff; --ink: #1c2733; --muted: #55616e; --rule: #d9dfe5; --wash: #f3f6f9;
  --blue: #0b5fa5; --warn: #a34500; --warn-wash: #fdf5ec; --mark: #6e2f00; --mark-wash: #fdebd3; }
${palette(0)}
@media screen and (prefers-color-scheme: dark) {
  :root { color-scheme: dark; --paper: #12181f; --ink: #e4e9ee; --muted: #a3afbc; --rule: #323d49; --wash: #1c2630;
    --blue: #6cb6f5; --warn: #f5a05a; --warn-wash: #2b2117; --mark: #ffd9ad; --mark-wash: #4a2c0c; }
  ${palette(1)}
}`;

const TEXT = `
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1rem 4rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.5 system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0.1rem 0 0.3rem; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.6rem 0 0.6rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.35rem; }
h3 { margin: 1.6rem 0 0.4rem; font-size: 1.05rem; }
p, ul { max-width: 50rem; margin: 0.5rem 0; }
a, summary { color: var(--blue); }
summary { margin: 0.8rem 0; cursor: pointer; }
code, pre { font: 0.85em/1.45 ui-monospace, Menlo, Consolas, monospace; }
pre { margin: 0; white-space: pre-wrap; }
nav { display: flex; flex-wrap: wrap; gap: 0 1rem; margin-top: 1.4rem; font-size: 0.85rem; line-height: 1.8; }
mark { padding: 0 0.25rem; border-radius: 3px; background: var(--mark-wash); color: var(--mark); font-weight: 600; }
mark small { color: inherit; }
.kicker { margin: 0; color: var(--blue); font-size: 0.9rem; font-weight: 600; }
.note, small { color: var(--muted); font-size: 0.85rem; }
.verdict { margin: 1.2rem 0; padding: 1rem 1.2rem; border-left: 4px solid var(--blue); background: var(--wash); }
.verdict.doubtful { border-color: var(--warn); background: var(--warn-wash); }
.verdict h2 { margin: 0 0 0.5rem; padding: 0; border: 0; font-size: 1.2rem; }
.verdict dl { display: grid; grid-template-columns: 10rem minmax(0, 1fr); gap: 0.45rem 1rem; margin: 0.7rem 0 0; }
.verdict dt { font-weight: 600; }
.verdict dd, .verdict ul { margin: 0; }
.verdict ul { padding-left: 1.1rem; }
.tiles { display: grid; grid-template-columns: repeat(4, minmax(0, 1fr)); gap: 0.7rem; margin: 0; padding: 0;
  max-width: none; list-style: none; }
.tiles li { padding: 0.6rem 0.9rem; border: 1px solid var(--rule); border-radius: 6px; font-size: 0.9rem; }
.tiles b { display: block; font-size: 1.7rem; line-height: 1.2; }
.columns { display: grid; gap: 0.4rem 2.2rem; align-items: start; }
.wide { grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)); }
.narrow { grid-template-columns: repeat(auto-fill, minmax(min(100%, 15rem), 1fr)); }`;

// A chart's words are HTML around a stretched drawing, so they wrap and keep their size at any width.
const CHARTS = `
figure { min-width: 0; margin: 1rem 0; }
figcaption, caption { font-weight: 600; text-align: left; }
.chart { display: grid; grid-template-columns: auto minmax(0, 1fr); margin-top: 0.2rem; color: var(--muted); font-size: 0.78rem; line-height: 1.3; }
.chart svg { display: block; width: 100%; height: auto; aspect-ratio: 4 / 3; overflow: visible; }
.chart.small svg { aspect-ratio: 2 / 1; }
.chart svg * { vector-effect: non-scaling-stroke; }
.y-title { grid-column: 1 / -1; margin-bottom: 0.8em; }
.x-title, .x-ticks { grid-column: 2; text-align: center; }
.y-ticks, .x-ticks { position: relative; }
.x-ticks { height: 1.4em; margin-top: 0.7em; }
.y-ticks span, .x-ticks span { position: absolute; white-space: nowrap; }
.y-ticks span { right: 0.5em; transform: translateY(-50%); }
.x-ticks span { transform: translateX(-50%); }
.grid { stroke: var(--rule); }
.grey { color: var(--muted); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0.2rem 0; padding: 0; font-size: 0.85rem; list-style: none; }
.legend svg { width: 24px; height: 10px; margin-right: 0.3rem; }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: 0.25rem 0.6rem; align-items: center;
  margin-top: 0.6rem; font-size: 0.85rem; font-variant-numeric: tabular-nums; }
.narrow .bars { grid-template-columns: 44% 1fr auto; }
.bars > :nth-child(3n) { text-align: right; white-space: nowrap; }
.track { height: 0.75rem; background: var(--wash); }
.track span { display: block; height: 100%; background: currentColor; }
.forest { grid-template-columns: fit-content(30%) 1fr auto; row-gap: 0; }
.bars.stacked { grid-template-columns: 1fr auto; row-gap: 0; }
.stacked > :nth-child(3n + 1) { grid-column: 1 / -1; break-after: avoid; }
.forest svg { display: block; align-self: stretch; width: 100%; height: 100%; min-height: 1.5rem; contain: size; overflow: visible; }`;

const TABLES = `
.table { min-width: 0; margin: 1rem 0; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
caption { padding-bottom: 0.3rem; font-size: 1rem; }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top; }
thead th { border-color: var(--ink); vertical-align: bottom; overflow-wrap: break-word; }
tbody th { min-width: 5.5rem; font-weight: 400; }
tbody th, .prose td { max-width: 34rem; }
tr > :first-child { padding-left: 0; text-align: left; }
tr > :last-child { padding-right: 0; }
th small { display: block; font-weight: 400; }
.figures td { overflow-wrap: break-word; }
.figures td small { display: inline-block; white-space: nowrap; }
.crowded th, .crowded td { padding-inline: 0.35rem; }
.crowded td small { display: block; font-size: 0.78rem; }
td[colspan] { color: var(--muted); }
.prose th, .prose td { text-align: left; }
.prose tbody th { width: 11rem; font-weight: 600; }
#equation :is(th, td):nth-child(2) { width: 50%; text-align: left; }
#equation td { overflow-wrap: anywhere; }
.strong > * { font-weight: 600; }
.inner > :first-child { padding-left: 1.1rem; }`;

/** Shows each row of the tables with this class as a card. */
function cards(look: string): string {
  return `
${look} table, ${look} caption, ${look} tbody { display: block; }
${look} thead, ${look} td:empty { display: none; }
${look} tr { display: grid; grid-template-columns: repeat(auto-fill, minmax(5.6rem, 1fr)); gap: 0 0.3rem; padding: 0.4rem 0;
  border-top: 1px solid var(--rule); }
${look} tr > :is(th, td) { padding: 0.1rem 0; border: 0; text-align: left; overflow-wrap: anywhere; }
${look} tbody th, ${look} td[colspan] { grid-column: 1 / -1; max-width: none; }
${look} tbody th { font-weight: 600; }
${look}.figures td small { display: block; font-size: 0.72rem; white-space: normal; }
${look} td::before { content: attr(data-label); display: block; color: var(--muted); font-size: 0.72rem; font-weight: 400; }`;
}

const NARROW = `${cards('.overfull')}
@media screen and (max-width: 58rem) {${cards('.crowded')}
}
@media screen and (max-width: 40rem) {
  body { padding-top: 1.2rem; }
  h1 { font-size: 1.5rem; }
  .verdict { padding: 0.8rem; }
  .verdict dl { display: block; }
  .verdict dt { margin-top: 0.6rem; }
  .tiles { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  .tiles b { font-size: 1.4rem; }
  table { font-size: 0.82rem; }
  th, td { padding: 0.3rem; }
  table small { font-size: 0.72rem; }
  .figures td small { display: block; white-space: normal; }${cards('.cards')}
  .prose th, .prose td { display: block; padding: 0.3rem 0; }
  .prose tbody th { width: auto; padding-bottom: 0; border: 0; }
  .prose thead { display: none; }
  #equation :is(th, td):nth-child(2) { grid-column: 1 / -1; width: auto; }
}`;

const PRINT = `
@page { margin: 16mm; }
@media print {
  :root { font-size: 9.5pt; }
  body { max-width: none; padding: 0; }
  nav, summary { display: none; }
  details::details-content { content-visibility: visible; }
  h2, h3, caption, figcaption { break-after: avoid; }
  p, figure, tr, .tiles, .short { break-inside: avoid; }
  figure.long { break-inside: auto; }
  .bars > * { break-inside: avoid; }
}
`;

export const STYLE = [THEMES, TEXT, CHARTS, TABLES, NARROW, PRINT].join('');
