import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** The fenced blocks of a Markdown page, each with its language and the words that follow it on the fence. */
export function codeBlocks(page) {
  return [...readFileSync(page, 'utf8').matchAll(/^```(\w+)(.*)\n([\s\S]*?)^```$/gm)].map(
    ([, language, tags, code]) => ({
      language,
      tags: tags.trim().split(/\s+/),
      code,
    }),
  );
}

/** Starts a shell script in a process group of its own, so that `stop` also ends what it started. */
export function startScript(script, cwd, env = {}) {
  const child = spawn('bash', ['-euo', 'pipefail', '-c', script], {
    cwd,
    env: { ...process.env, ...env },
    detached: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  const address = new Promise((resolve) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        output += chunk;
        const found = /http:\/\/127\.0\.0\.1:\d+/.exec(output);
        if (found) resolve(found[0]);
      });
    }
  });
  const closed = once(child, 'close');
  const failure = (why) => new Error(`${why}:\n${script}\n${output}`);
  return {
    /** What it printed. Rejects unless it succeeded. */
    finished: () => closed.then(([status]) => (status === 0 ? output : Promise.reject(failure(`Exit ${status}`)))),
    /** The address that a server prints once it listens. */
    listening: () => Promise.race([address, closed.then(() => Promise.reject(failure('It never listened')))]),
    async stop() {
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, 'SIGTERM');
      await closed;
    },
  };
}

/** `.ci/run` runs these itself. */
const RUN_BY_CI = /^npm (ci|test|run (check|synth|test:\w+))\b.*$/gm;

/** Does what a page tells its reader to do, as CONTRIBUTING.md lays down. Resolves with what each block printed. */
export async function followPage(page, folder) {
  const [servers, printed] = [[], []];
  try {
    for (const { language, tags, code } of codeBlocks(page)) {
      const file = tags.find((tag) => tag.startsWith('file='))?.slice('file='.length);
      if (file) writeFileSync(join(folder, file), code);
      if (file || !['sh', 'bash'].includes(language) || tags.includes('skip')) continue;
      const script = startScript(code.replaceAll(' && ', '\n').replace(RUN_BY_CI, ''), folder);
      if (tags.includes('background')) servers.push(script);
      printed.push(await (tags.includes('background') ? script.listening() : script.finished()));
    }
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
  return printed;
}

/** Copies the project as a clone would have it after `npm ci`, so that commands run there leave this one alone. */
export function copyOfProject(folder) {
  const listing = execFileSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    encoding: 'utf8',
  });
  for (const file of [...listing.split('\0').filter(existsSync), 'dist']) {
    cpSync(file, join(folder, file), { recursive: true });
  }
  symlinkSync(realpathSync('node_modules'), join(folder, 'node_modules'));
  return folder;
}
