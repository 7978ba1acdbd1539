// Preloaded into the built command and its worker threads. FAULT is JSON: { kind, stage, once?, marker }.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { isMainThread, MessagePort } = require('node:worker_threads');

const { kind, stage, once, marker } = JSON.parse(process.env.FAULT);
const armed = `${marker}.armed`;

// The main thread sees each task on its way to a worker.
if (isMainThread) {
  const { postMessage } = MessagePort.prototype;
  let reached = false;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    postMessage.call(this, reach(message), ...rest);
  };
  const reach = (message) => {
    if (reached || !message?.task?.task || message.task.stage !== stage) return message;
    reached = true;
    if (kind.startsWith('SIG')) process.kill(process.pid, kind);
    else fs.writeFileSync(armed, '');
    return message;
  };
}

const FAULTS = {
  'full disk': () => Promise.reject(Object.assign(new Error('no space left on device'), { code: 'ENOSPC' })),
  exit: () => process.exit(7),
  throw: () =>
    new Promise(() =>
      setImmediate(() => {
        throw new Error('an injected fault');
      }),
    ),
  'endless memory': () => {
    // Small objects: in a bare loop of `Array(n).fill()`, Node 26 lets any worker outgrow its limit.
    for (let kept = null; ;) kept = { kept, values: [Math.random(), 0.5] };
  },
  'endless work': () => {
    fs.writeFileSync(`${marker}.busy`, '');
    for (;;);
  },
};

// From that task on, writes to the store meet the fault.
const { writeFile } = fs.promises;
fs.promises.writeFile = (...parameters) => {
  if (!fs.existsSync(armed) || (isMainThread && kind !== 'full disk')) return writeFile(...parameters);
  if (once) fs.rmSync(armed, { force: true });
  return FAULTS[kind]();
};
syncBuiltinESMExports();
