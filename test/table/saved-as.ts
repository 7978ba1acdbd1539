import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';

/** The number formats that a cell's `style` picks from. */
export const STYLE = { percent: 1, date: 2, padded: 3, ownPercent: 4, withUnit: 5 };
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/><numFmt numFmtId="165" formatCode="0.0%"/><numFmt numFmtId="166" formatCode="0 &quot;days %&quot;"/></numFmts><cellStyleXfs><xf numFmtId="9"/></cellStyleXfs><cellXfs>${[0, 9, 14, 164, 165, 166].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

function cellXml(cell, reference) {
  const { value, style = 0, formula, error } = cell !== null && typeof cell === 'object' ? cell : { value: cell };
  const start = `<c${reference} s="${style}"`;
  if (error) return `${start} t="e"><v>${error}</v></c>`;
  if (value === null || value === '') return `${start}/>`;
  if (typeof value === 'string') return `${start} t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  const type = typeof value === 'boolean' ? ' t="b"' : '';
  return `${start}${type}>${formula ? `<f>${formula}</f>` : ''}<v>${Number(value)}</v></c>`;
}

/** A workbook of one sheet. A cell is a value, or `{ value, style, formula, error }`. */
export function workbookOf(grid, { merged = [], references = true, properties = '' } = {}) {
  const at = (text) => (references ? ` r="${text}"` : '');
  const rows = grid.map((cells, row) => {
    const xml = cells.map((cell, column) => cellXml(cell, at(String.fromCharCode(65 + column) + (row + 1))));
    return `<row${at(row + 1)}>${xml.join('')}</row>`;
  });
  const merges = merged.map((range) => `<mergeCell ref="${range}"/>`).join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="urn:r"><workbookPr ${properties}/><sheets><sheet name="Patients" r:id="one"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': '<Relationships><Relationship Id="one" Target="worksheets/a.xml"/></Relationships>',
    'xl/styles.xml': STYLES,
    'xl/worksheets/a.xml': `<worksheet><sheetData>${rows.join('')}</sheetData><mergeCells>${merges}</mergeCells></worksheet>`,
  };
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)]))));
}

/** Records as a grid whose cells keep their types. */
export const cellsOf = (records) => [Object.keys(records[0]), ...records.map(Object.values)];

/** Records as Parquet. `types` names the physical type of some columns. */
export function parquetOf(records, { types = {}, ...options } = {}) {
  const columnData = Object.keys(records[0]).map((name) => ({
    name,
    data: records.map((record) => record[name]),
    type: types[name],
  }));
  return Buffer.from(parquetWriteBuffer({ columnData, ...options }));
}
