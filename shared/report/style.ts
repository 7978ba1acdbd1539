/** Okabe and Ito's colours, darkened to stand out on white. Lines also differ in their dashes, for print. */
export const COLOURS = ['#0b5fa5', '#c25400', '#007a5a', '#a8457f', '#8a6d00', '#3d8fc2', '#1c2733'];
export const GREY = '#66727f';

export const STYLE = `
:root { --ink: #1c2733; --muted: #55616e; --rule: #d9dfe5; --wash: #f3f6f9; --blue: ${COLOURS[0]}; --warn: #a34500; }
* { box-sizing: border-box; print-color-adjust: exact; }
body { max-width: 62rem; margin: 0 auto; padding: 2rem 1rem 4rem; background: #fff; color: var(--ink);
  font: 1rem/1.5 system-ui, "Segoe UI", Roboto, "Helvetica Neue", Arial, sans-serif; overflow-wrap: break-word; }
h1 { margin: 0.1rem 0 0.3rem; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.6rem 0 0.6rem; padding-top: 1rem; border-top: 1px solid var(--rule); font-size: 1.35rem; }
h3 { margin: 1.6rem 0 0.4rem; font-size: 1.05rem; }
p, ul { max-width: 50rem; margin: 0.5rem 0; }
a, summary { color: var(--blue); }
summary { margin: 0.8rem 0; cursor: pointer; }
code, pre { font: 0.85em/1.45 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; }
pre { margin: 0; white-space: pre-wrap; }
nav { display: flex; flex-wrap: wrap; gap: 0.3rem 1rem; margin-top: 1.4rem; font-size: 0.85rem; }
.kicker { margin: 0; color: var(--blue); font-size: 0.9rem; font-weight: 600; }
.note, small { color: var(--muted); font-size: 0.85rem; }
.verdict { margin: 1.2rem 0; padding: 1rem 1.2rem; border-left: 4px solid var(--blue); background: var(--wash); }
.verdict.doubtful { border-color: var(--warn); background: #fdf5ec; }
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
.narrow { grid-template-columns: repeat(auto-fill, minmax(min(100%, 15rem), 1fr)); }
figure { min-width: 0; margin: 1rem 0; }
figcaption, caption { font-weight: 600; text-align: left; }
svg { display: block; width: 100%; height: auto; font-size: 12px; fill: var(--muted); }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; margin: 0.2rem 0; padding: 0; font-size: 0.85rem; list-style: none; }
.legend svg { display: inline-block; width: 24px; margin-right: 0.3rem; }
.scroll { position: relative; min-width: 0; margin: 1rem 0; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: 0.9rem; font-variant-numeric: tabular-nums; }
caption { padding-bottom: 0.3rem; font-size: 1rem; }
th, td { padding: 0.3rem 0.5rem; border-bottom: 1px solid var(--rule); text-align: right; vertical-align: top; }
thead th { border-color: var(--ink); vertical-align: bottom; }
tbody th { font-weight: 400; }
tbody th, .prose td { max-width: 34rem; }
tr > :first-child { padding-left: 0; text-align: left; }
tr > :last-child { padding-right: 0; }
th small { display: block; font-weight: 400; }
.figures td { white-space: nowrap; }
.crowded td small { display: block; }
td[colspan] { color: var(--muted); }
.prose th, .prose td { text-align: left; }
.prose tbody th { width: 11rem; font-weight: 600; }
.prose td { overflow-wrap: anywhere; }
.strong > * { font-weight: 600; }
.inner > :first-child { padding-left: 1.1rem; }
mark { padding: 0 0.25rem; border-radius: 3px; background: #fdebd3; color: #6e2f00; font-weight: 600; }
.bars { display: grid; grid-template-columns: fit-content(45%) 1fr auto; gap: 0.25rem 0.6rem; align-items: center;
  margin-top: 0.6rem; font-size: 0.85rem; font-variant-numeric: tabular-nums; }
.narrow .bars { grid-template-columns: 44% 1fr 3.2em; }
.bars > * { overflow-wrap: anywhere; }
.bars > :nth-child(3n) { text-align: right; white-space: nowrap; }
.track { height: 0.75rem; background: var(--wash); }
.track span { display: block; height: 100%; }
@media screen and (max-width: 40rem) {
  body { padding-top: 1.2rem; }
  h1 { font-size: 1.5rem; }
  .verdict { padding: 0.8rem; }
  .verdict dl { display: block; }
  .verdict dt { margin-top: 0.6rem; }
  .tiles { grid-template-columns: repeat(2, minmax(0, 1fr)); }
  table { font-size: 0.82rem; }
  th, td { padding: 0.3rem; }
  table small { display: block; font-size: 0.72rem; }
  tbody th { overflow-wrap: anywhere; }
  .cards table, .cards caption, .cards tbody { display: block; }
  .cards thead, .cards td:empty { display: none; }
  .cards tr { display: grid; grid-template-columns: repeat(3, 1fr); padding: 0.4rem 0; border-top: 1px solid var(--rule); }
  .cards tr > * { padding: 0.1rem 0; border: 0; text-align: left; }
  .cards tbody th, .cards td[colspan] { grid-column: 1 / -1; }
  .cards tbody th { font-weight: 600; }
  .cards td::before { content: attr(data-label); display: block; color: var(--muted); font-size: 0.72rem; white-space: normal; }
  .prose th, .prose td { display: block; padding: 0.3rem 0; }
  .prose tbody th { width: auto; padding-bottom: 0; border: 0; }
  .prose thead { display: none; }
}
@page { margin: 16mm; }
@media print {
  :root { font-size: 9.5pt; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  details::details-content { content-visibility: visible; }
  .scroll { overflow: visible; }
  h2, h3, caption, h2 + p, h3 + p { break-after: avoid; }
  p, figure, tr, .tiles, .short { break-inside: avoid; }
}
`;
