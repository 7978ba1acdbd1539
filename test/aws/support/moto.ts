import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const PACKAGES = ['python=3.12', 'moto=5.1.22', 'antlr4-python3-runtime', 'jsonpath-ng', 'docker-py', 'cfn-lint=1.47'];

/** The Python that has moto and cfn-lint: STROKECAST_EMULATOR's, or that of .emu, which is made on first use. */
export function emulatorPython() {
  const folder = resolve(process.env.STROKECAST_EMULATOR || '.emu');
  const python = join(folder, 'bin', 'python');
  if (existsSync(python)) return python;
  try {
    execFileSync('micromamba', [
      'create',
      '-qy',
      '-p',
      folder,
      '--override-channels',
      '-c',
      'conda-forge',
      ...PACKAGES,
    ]);
  } catch (cause) {
    const remedy = `Install micromamba, or set STROKECAST_EMULATOR to an environment with ${PACKAGES.join(' ')}.`;
    throw new Error(`Could not make ${folder}. ${remedy}`, { cause });
  }
  return python;
}

/** Starts moto on loopback. Its state machines invoke functions at `lambdaEndpoint`. */
export async function startMoto(lambdaEndpoint = 'http://127.0.0.1:9') {
  const env = { ...process.env, MOTO_PORT: new URL(lambdaEndpoint).port, PYTHONWARNINGS: 'ignore', NO_PROXY: '*' };
  const script = fileURLToPath(new URL('emulator.py', import.meta.url));
  const moto = spawn(emulatorPython(), [script], { env, stdio: ['pipe', 'pipe', 'inherit'] });
  const [port] = await Promise.race([once(moto.stdout, 'data'), once(moto, 'exit').then(() => [])]);
  if (!port) throw new Error('moto did not start. Its own message is above.');
  return { url: `http://127.0.0.1:${Number(port)}`, stop: () => moto.kill('SIGKILL') };
}
