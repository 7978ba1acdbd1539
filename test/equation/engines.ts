import { execFileSync } from 'node:child_process';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';
const NOBODY = 65_534;

function find(program) {
  const versions = existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : [];
  const folders = [
    ...versions.map((version) => join(DEBIAN_POSTGRES, version, 'bin')),
    ...process.env.PATH.split(delimiter),
  ];
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

function run(program, args, input, options = {}) {
  return execFileSync(find(program) ?? program, args, { input, encoding: 'utf8', stdio: 'pipe', ...options });
}

const risksIn = (output) =>
  output
    .trimEnd()
    .split('\n')
    .map((line) => (line === 'none' ? null : Number(line)));

function sqlScript(code, patients) {
  const names = Object.keys(patients[0]);
  const typeOf = (name) => {
    const given = patients.map((patient) => patient[name]).filter((cell) => cell !== null);
    if (given.every((cell) => typeof cell === 'boolean')) return 'BOOLEAN';
    if (given.every(Number.isInteger)) return 'INTEGER';
    return given.every(Number.isFinite) ? 'DOUBLE PRECISION' : 'TEXT';
  };
  const value = (cell) => (typeof cell === 'string' ? `'${cell.replaceAll("'", "''")}'` : String(cell));
  const columns = names.map((name) => `"${name.replaceAll('"', '""')}" ${typeOf(name)}`);
  const rows = patients.map((patient, row) => `(${[row, ...Object.values(patient)].map(value)})`);
  return `CREATE TABLE patients (place INTEGER, ${columns}); INSERT INTO patients VALUES ${rows};
    SELECT COALESCE(CAST(risk AS TEXT), 'none') FROM (${code}) AS scored ORDER BY place;`;
}

/** A server of its own, on a socket in a private folder. PostgreSQL will not run as root. */
function inPostgres(script) {
  const folder = mkdtempSync(join(tmpdir(), 'strokecast-postgres-'));
  const isRoot = process.getuid() === 0;
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  const options = { cwd: folder, ...(isRoot && { uid: NOBODY, gid: NOBODY }) };
  const control = (...args) => run('pg_ctl', ['-D', 'data', '-l', 'log', '-w', ...args], '', options);
  run('initdb', ['-D', 'data', '-U', 'test', '-E', 'UTF8', '--locale', 'C.UTF-8', '--no-sync'], '', options);
  control('-o', `-k ${folder} -h ''`, 'start');
  try {
    return run('psql', ['-h', folder, '-U', 'test', '-qAtX', '-v', 'ON_ERROR_STOP=1', 'postgres'], script);
  } finally {
    control('-m', 'immediate', 'stop');
    rmSync(folder, { recursive: true });
  }
}

function pythonScript(code, patients) {
  return `${code}\nimport json\nfor patient in json.loads(${JSON.stringify(JSON.stringify(patients))}):
    found = risk(patient)\n    print("none" if found is None else found)\n`;
}

/** Each patient by itself, then all as one data frame, which must agree. */
function rScript(code, patients) {
  const value = (cell) => (typeof cell === 'string' ? JSON.stringify(cell) : String(cell ?? 'NA').toUpperCase());
  const names = Object.keys(patients[0]);
  const columns = names.map((name) => `c(${patients.map((patient) => value(patient[name])).join(',\n')})`);
  return `${code}\npatients <- setNames(list(${columns}), c(${names.map(value)}))
    alone <- sapply(seq_along(patients[[1]]), function(row) risk(lapply(patients, "[", row)))
    stopifnot(identical(alone, risk(structure(patients, class = "data.frame", row.names = seq_along(alone)))))
    writeLines(ifelse(is.na(alone), "none", sprintf("%.12f", alone)))\n`;
}

const inR = (locale) => (code, patients) =>
  run('Rscript', ['-'], rScript(code, patients), { env: { ...process.env, LC_ALL: locale } });

/** Each runs exported code on patients, and gives a risk or null for each. Outside CI, a missing one is skipped. */
export const ENGINES = [
  ['SQLite', 'sql', 'sqlite3', (...job) => run('sqlite3', ['-bail', ':memory:'], sqlScript(...job))],
  ['PostgreSQL', 'sql', 'initdb', (...job) => inPostgres(sqlScript(...job))],
  ['Python', 'python', 'python3', (...job) => run('python3', ['-'], pythonScript(...job))],
  ['R', 'r', 'Rscript', inR('C.UTF-8')],
  ['R without a locale', 'r', 'Rscript', inR('C')],
].map(([name, format, program, execute]) => ({
  name,
  format,
  isSkipped: !process.env.CI && !find(program),
  risks: (code, patients) => risksIn(execute(code, patients)),
}));
