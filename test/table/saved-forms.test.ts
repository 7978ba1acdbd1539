import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/node';
import { readCohort } from '../../shared/table/read-cohort.ts';
import { readingSettings } from '../../shared/table/settings.ts';
import { columnOf, fieldOf, gridOf, read, refusal, sourceOf, textOf, warning, withColumns } from './support.ts';

const records = withColumns((patient, row) => ({
  Residence_type: patient.Residence_type === 'Urban' ? 'Zürich – cité' : 'Rural',
  platelets: 1000 + ((row * 7919) % 4001) * 100,
}));
const grid = gridOf(records);
const [header, ...body] = grid;
const text = textOf(grid);
const clean = await read(text);

const mapBody = (change) => [header, ...body.map((row) => row.map((cell, column) => change(cell, header[column])))];
const decimalCommas = (cell) => cell.replace(/^(\d+)\.(\d+)$/, '$1,$2');
const thousands = (cell, mark) => cell.replace(/^(\d+)(\d{3})$/, `$1${mark}$2`);
const flags = (no, yes) =>
  mapBody((cell, name) => (/^(hyper|heart|ever|stroke)/.test(name) ? (/1|Yes/.test(cell) ? yes : no) : cell));
const pad = (...cells) => header.map((_, column) => cells[column] ?? '');
const sheetOf = (rows) =>
  rows.map((row) => row.map((cell) => (cell === '' ? null : /^[\d.]+$/.test(cell) ? Number(cell) : cell)));
const workbook = (...sheets) =>
  writeWorkbook(sheets.map((rows, at) => ({ sheet: `Sheet ${at + 1}`, data: sheetOf(rows) }))).toBuffer();

describe('a table as people save it', () => {
  it('is read to the values that were written', () => {
    expect(columnOf(clean, 'avg_glucose_level')).toEqual(records.map((patient) => patient.avg_glucose_level));
    expect([...clean.cohort.outcome]).toEqual(records.map((patient) => patient.stroke));
    expect(fieldOf(clean, 'Residence_type').levels).toEqual(['Rural', 'Zürich – cité']);
  });

  it.each(
    Object.entries({
      'semicolons and decimal commas': textOf(mapBody(decimalCommas), ';'),
      'quoted decimal commas': textOf(mapBody(decimalCommas)),
      tabs: textOf(grid, '\t'),
      pipes: textOf(grid, '|'),
      "Excel's sep= line": `sep=;\n${textOf(grid, ';')}`,
      'a byte-order mark': `\ufeff${text}`,
      'UTF-16LE': Buffer.from(`\ufeff${text}`, 'utf16le'),
      'UTF-16BE': Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
      'UTF-16 without a mark': Buffer.from(text, 'utf16le'),
      'decomposed accents': text.normalize('NFD'),
      CRLF: textOf(grid, ',', '\r\n'),
      CR: textOf(grid, ',', '\r'),
      'doubled CRs': textOf(grid, ',', '\r\r\n'),
      'no last line end': text.trimEnd(),
      gzip: gzipSync(text),
      'a title': `Stroke cohort, 2024\n\nExported by: ward 4\n${text}`,
      'a padded title': textOf([pad('stroke'), pad(), ...grid]),
      'group names above the header': textOf([pad('Patient', '', '', 'History'), ...grid]),
      'a row of units': textOf([header, pad('', '', 'years', '', '', '', '', '', 'mg/dL'), ...body]),
      'empty rows': textOf([header, [], ...body.slice(0, 9), pad(), ['  '], ...body.slice(9), pad()]),
      'empty columns': textOf(grid.map((row) => ['', ...row.slice(0, 3), '', ...row.slice(3), '', ''])),
      'trailing separators on the rows alone': textOf([header, ...body.map((row) => [...row, ''])]),
      'a trailing separator on the header alone': textOf([[...header, ''], ...body]),
      "pandas' index": textOf(grid.map((row, at) => [at === 0 ? '' : String(at - 1), ...row])),
      "R's row names without a header cell": textOf([header, ...body.map((row, at) => [String(at + 1), ...row])]),
      'a repeated header': textOf([...grid.slice(0, 20), header, ...grid.slice(20)]),
      'spaces around cells': grid.map((row) => `${row.join(' , ')} \n`).join(''),
      'spaces before quotes': grid.map((row) => `"${row.join('", "')}"\n`).join(''),
      'whole numbers with a point': textOf(mapBody((cell) => (/^\d+$/.test(cell) ? `${cell}.0` : cell))),
      exponents: textOf(mapBody((cell, name) => (name === 'age' ? Number(cell).toExponential() : cell))),
      'thousands commas': textOf(mapBody((cell) => thousands(cell, ','))),
      'thousands points': textOf(
        mapBody((cell) => thousands(decimalCommas(cell), '.')),
        ';',
      ),
      'thousands spaces': textOf(
        mapBody((cell) => thousands(decimalCommas(cell), '\u00a0')),
        ';',
      ),
      'other words for missing': text.replaceAll('N/A', '#N/A').replaceAll('Unknown', '?'),
    }),
  )('with %s gives the same result', async (_, content) => {
    expect(await read(content)).toEqual(clean);
  });

  it.each(
    Object.entries({
      capitals: text.toUpperCase(),
      'names as words': textOf([header.map((name) => name.replaceAll('_', ' ')), ...body]),
      'TRUE and FALSE': textOf(flags('FALSE', 'TRUE')),
      't and f': textOf(flags('f', 't')),
      'mixed spellings': textOf([...flags('No', 'Yes').slice(0, 300), ...flags('0.0', 'y').slice(300)]),
      'a named row-number column': textOf(grid.map((row, at) => [at === 0 ? 'Unnamed: 0' : String(at), ...row])),
      'a unit beside each number': textOf(mapBody((cell, name) => (name.endsWith('level') ? `${cell} mg/dL` : cell))),
      'a row of totals': textOf([...grid, pad('Total', '', '25000', '', '', '', '', '', '', '', '', '97')]),
    }),
  )('with %s gives the same numbers', async (_, content) => {
    const { cohort, dataHash } = await read(content);
    expect([cohort.columns, cohort.outcome, cohort.groups]).toEqual([
      clean.cohort.columns,
      clean.cohort.outcome,
      clean.cohort.groups,
    ]);
    expect(dataHash).toBe(clean.dataHash);
  });

  it('is read as windows-1252 where it is not Unicode, with a notice', async () => {
    const result = await read(Buffer.from(text.replaceAll('–', '\x96'), 'latin1'));
    expect({ ...result, warnings: result.warnings.slice(1) }).toEqual(clean);
    expect(warning(result, 'assumed-encoding').message).toMatch(/windows-1252.*--encoding/);
  });

  it('gets another hash when one value differs', async () => {
    const changed = withColumns((patient, row) => ({ age: row === 5 ? 33.5 : patient.age }), records);
    expect((await read(changed)).dataHash).not.toBe(clean.dataHash);
  });

  it.each(['utf8', 'latin1'])('keeps a first accent that comes late, in %s', async (encoding) => {
    const note = 'the patient was seen in the clinic and the results of the tests were normal '.repeat(2);
    const late = withColumns((_, row) => ({ note, dose: row >= 595 ? '5 µg' : ['low', 'high'][row % 2] }));
    const result = await read(Buffer.from(textOf(gridOf(late)), encoding));
    expect(fieldOf(result, 'dose').levels).toContain('5 µg');
  });

  it('is refused where nothing says what 1,234 means, until the settings do', async () => {
    const whole = withColumns(({ age, stroke }, row) => ({
      age: Math.ceil(age),
      stroke,
      cost: `${1 + (row % 9)},${100 + row}`,
    }));
    const content = textOf(gridOf(whole.map(({ age, stroke, cost }) => ({ age, stroke, cost }))), ';');
    expect(await refusal(read(content))).toMatch(/"cost".*line 2.*"decimal"/);
    expect(columnOf(await read(content, { decimal: ',' }), 'cost')[1]).toBe(2.101);
    expect(columnOf(await read(content, { decimal: '.', keep: ['cost'] }), 'cost')[1]).toBe(2101);
  });
});

describe('a workbook', () => {
  it('gives the same result, from the sheet that holds the outcome', async () => {
    expect(await read(await workbook([['Read me'], ['Exported today']], [['Cohort'], [], ...grid]))).toEqual(clean);
  });

  it('says when a second sheet looks like patients too', async () => {
    const result = await read(await workbook(grid.slice(0, 200), grid.slice(0, 5)));
    expect(warning(result, 'other-sheets').message).toMatch(/"Sheet 1" was read.*"Sheet 2"/);
  });

  it('keeps a stored 1.025 beside numbers typed with decimal commas', async () => {
    const rows = body
      .slice(0, 200)
      .map((row, at) => [decimalCommas(row[8]), String(1.001 + (at % 2) * 0.024).slice(0, 5), row[11]]);
    const result = await read(await workbook([['glucose', 'gravity', 'stroke'], ...rows]));
    expect(Math.max(...columnOf(result, 'gravity'))).toBeLessThan(1.03);
  });

  it('is refused before it is read when one cell lies in a far corner', async () => {
    const parts = unzipSync(await workbook(grid.slice(0, 3)));
    const sheet = 'xl/worksheets/sheet1.xml';
    const far = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>';
    parts[sheet] = strToU8(Buffer.from(parts[sheet]).toString().replace('</sheetData>', far));
    expect(await refusal(read(Buffer.from(zipSync(parts))))).toMatch(/16,384 columns/);
  });
});

describe('generated tables', () => {
  const words = ['a, b', 'c; d', 'say "so"', 'two\nlines', 'naïve', "5'10", 'None', 'plain'];
  // Named in the settings, so that rare ones keep their names.
  const settings = readingSettings.parse({ keep: ['x'], columns: { kind: { levels: words } } });
  const word = fc.constantFrom(...words);
  const number = fc.integer({ min: -9_999_999, max: 9_999_999 }).map((whole) => whole / 100);
  const row = fc.tuple(fc.option(number, { freq: 10 }), word);
  const form = fc.record({
    separator: fc.constantFrom(',', ';', '\t'),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    locale: fc.constantFrom('en-US', 'de-DE', 'fr-FR', 'de-CH', 'en-IN'),
    encoding: fc.constantFrom('utf8', 'latin1', 'utf16le'),
    title: fc.boolean(),
    rowNames: fc.boolean(),
    gzip: fc.boolean(),
    chunkSize: fc.integer({ min: 1, max: 400 }),
  });

  it('are read back equal, in any form and wherever the chunks end', async () => {
    const property = fc.asyncProperty(fc.array(row, { minLength: 40, maxLength: 60 }), form, async (rows, saved) => {
      const { format } = new Intl.NumberFormat(saved.locale);
      const spell = (value) => (value === null ? 'NA' : format(value).replace('\u202f', '\u00a0').replaceAll('’', "'"));
      const cells = [
        ['x', 'kind', 'n', 'stroke'],
        ...rows.map(([x, kind], at) => [spell(x), kind, spell(at + 0.5), String(at % 2)]),
      ];
      const named = saved.rowNames ? cells.map((some, at) => [at === 0 ? '' : String(at), ...some]) : cells;
      const content = textOf(saved.title ? [['A title'], [], ...named] : named, saved.separator, saved.newline);
      const bytes = Buffer.from(saved.encoding === 'utf16le' ? `\ufeff${content}` : content, saved.encoding);
      const source = sourceOf(saved.gzip ? gzipSync(bytes) : bytes, saved.chunkSize);
      const result = await readCohort(source, settings);
      expect(columnOf(result, 'x')).toEqual(rows.map(([x]) => x ?? Number.NaN));
      const { levels } = fieldOf(result, 'kind');
      expect(columnOf(result, 'kind').map((level) => levels[level])).toEqual(rows.map(([, kind]) => kind));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('of random bytes are refused as input, whatever they start with', async () => {
    const start = fc.constantFrom('', '\x1f\x8b\x08', 'PK\x03\x04', '\xff\xfe', 'age,stroke\n', 'age,stroke\n"');
    const property = fc.asyncProperty(start, fc.uint8Array({ maxLength: 3000, size: 'max' }), async (magic, bytes) => {
      expect(await refusal(read(Buffer.concat([Buffer.from(magic, 'latin1'), bytes])))).not.toMatch(/\p{Cc}/u);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});
