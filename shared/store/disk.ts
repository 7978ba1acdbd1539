import { randomUUID } from 'node:crypto';
import { chmod, link, mkdir, open, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, resolve, sep } from 'node:path';
import { InputError } from '../core/errors.ts';
import type { Store } from './store.ts';

const IGNORE_FILE = '.gitignore';
const IGNORE_ALL = '# Made by strokecast: this folder may hold patient data.\n*\n';
const UNFINISHED = /^\..*\.partial$/;
const UNSAFE_PART = /^\.{0,2}$|[\\\0]/;

/** A store in a folder. Each write goes to a temporary file first, so a crash leaves a key whole or absent. */
export function createDiskStore(location: string): Store {
  const root = resolve(location);
  const ownFolders: string[] = [];

  function pathOf(key: string): string {
    const parts = key.replace(/\/$/, '').split('/');
    if (parts.some((part) => UNSAFE_PART.test(part))) {
      throw new InputError(`${JSON.stringify(key)} is not a place inside the store. Use a plain name.`);
    }
    return join(root, ...parts);
  }

  /** Hides the outermost folder that holds nothing of the user's, so `--store .` does not hide their project. */
  async function claimFolder(key: string): Promise<void> {
    if (ownFolders.some((own) => pathOf(key).startsWith(own + sep))) return;
    let folder = root;
    for (const part of key.split('/')) {
      const isOwn = await claim(folder);
      if (isOwn) {
        ownFolders.push(folder);
        return;
      }
      folder = join(folder, part);
    }
  }

  async function put(key: string, content: Uint8Array | string, publish: typeof rename): Promise<void> {
    const path = pathOf(key);
    const temporary = join(dirname(path), `.${randomUUID()}.partial`);
    // Scratch data can be made again, so only the rest waits for the disk.
    const durable = !key.startsWith('work/');
    await claimFolder(key);
    await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    try {
      await writeFile(temporary, content, { mode: 0o600, flush: durable });
      await publish(temporary, path);
    } finally {
      await rm(temporary, { force: true });
    }
    if (durable) await flushFolder(dirname(path));
  }

  async function keysUnder(prefix: string): Promise<string[]> {
    const entries = (await unlessAbsent(readdir(pathOf(prefix), { withFileTypes: true }))) ?? [];
    const found = entries
      .filter(({ name }) => name !== IGNORE_FILE && !UNFINISHED.test(name))
      .map((entry) => (entry.isDirectory() ? keysUnder(`${prefix}${entry.name}/`) : [prefix + entry.name]));
    return (await Promise.all(found)).flat();
  }

  async function explained<Value>(action: () => Promise<Value>): Promise<Value> {
    try {
      return await action();
    } catch (error) {
      throw explain(error as NodeJS.ErrnoException, root);
    }
  }

  return {
    locate: pathOf,
    read: (key) => explained(() => unlessAbsent(readFile(pathOf(key)))),
    stream: (key) => explained(async () => (await open(pathOf(key))).createReadStream()),
    has: (key) => explained(async () => (await unlessAbsent(stat(pathOf(key))))?.isFile() ?? false),
    write: (key, content) => explained(() => put(key, content, rename)),
    create: (key, content) =>
      explained(() =>
        put(key, content, link).then(
          () => true,
          (error) => (error.code === 'EEXIST' && error.syscall === 'link' ? false : Promise.reject(error)),
        ),
      ),
    list: (prefix) => explained(async () => (await keysUnder(prefix)).sort()),
    clear: (prefix) => explained(() => rm(pathOf(prefix), { recursive: true, force: true, maxRetries: 3 })),
  };
}

/** Makes an empty or absent folder private and ignored by git. Says whether the folder is the store's own. */
async function claim(folder: string): Promise<boolean> {
  const ignoreFile = join(folder, IGNORE_FILE);
  const ignoring = await unlessAbsent(readFile(ignoreFile, 'utf8'));
  if (ignoring === IGNORE_ALL) return true;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // An empty ignore file is what a crash or a full disk leaves of an earlier claim.
  if (ignoring || (await readdir(folder)).some((name) => name !== IGNORE_FILE)) return false;
  await chmod(folder, 0o700);
  await writeFile(ignoreFile, IGNORE_ALL, { mode: 0o600 });
  return true;
}

/** A new name survives a power cut only once its folder is flushed. Windows cannot flush a folder. */
async function flushFolder(folder: string): Promise<void> {
  if (process.platform === 'win32') return;
  const handle = await open(folder);
  await handle.sync().finally(() => handle.close());
}

function unlessAbsent<Value>(action: Promise<Value>): Promise<Value | undefined> {
  return action.catch((error) => (['ENOENT', 'EISDIR'].includes(error.code) ? undefined : Promise.reject(error)));
}

function explain(error: NodeJS.ErrnoException, root: string): Error {
  const options = { cause: error };
  // A recursive mkdir that a read-only disk refuses says that the folder does not exist.
  if (error.code === 'ENOENT' && error.syscall === 'mkdir') {
    return new InputError(
      `The store ${root} cannot be written: no folder can be made there, as on a read-only disk. Choose a folder of your own with --store, or for a report with --out.`,
      options,
    );
  }
  switch (error.code) {
    case 'ENOSPC':
    case 'EDQUOT':
    case 'EFBIG':
      return new Error(
        `The disk is full, or its quota is used up, so the store ${root} cannot be written (${error.code}). Free some space, then run the command again.`,
        options,
      );
    case 'EACCES':
    case 'EPERM':
    case 'EROFS':
      return new InputError(
        `The store ${root} cannot be used: ${error.syscall} is not permitted there (${error.code}). Choose a folder of your own, on a disk that has hard links, with --store, or for a report with --out.`,
        options,
      );
    case 'ENOTDIR':
    case 'EEXIST':
      return new InputError(
        `The store ${root} is not a folder, or has a file in place of one. Choose a folder with --store.`,
        options,
      );
    default:
      return error;
  }
}
