// Run by bench/web.sh, among its samples. Times are the processor's, for all threads, so other programs matter less.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const CHECKS = 51;
const ROUNDS = 9;
const PIECE_BYTES = 1 << 16;

const schemes = process.argv.slice(2);
const native = JSON.parse(readFileSync('native.json', 'utf8'));

async function milliseconds(action) {
  const start = process.cpuUsage();
  await action();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000;
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const row = (title, ...cells) => console.log(title.padEnd(32) + cells.map((cell) => cell.padStart(12)).join(''));

function sample(name, signature, scheme) {
  const [data, keys] = [name, `${scheme}.pub`].map((file) => readFileSync(file));
  return { data, name, keys, signature: readFileSync(`${signature}.pqsig`) };
}

let verify;
const firstSample = sample('small', schemes[0], schemes[0]);
const first = await milliseconds(async () => {
  ({ verify } = await import('pqsig-verify'));
  await verify(firstSample);
});
row(`1 KiB, in ms (Node ${process.versions.node})`, 'package', 'native');
row('Loading, and the first check', first.toFixed(1), native.first.toFixed(1));
for (const scheme of schemes) {
  const options = sample('small', scheme, scheme);
  const times = [];
  while (times.length < CHECKS) times.push(await milliseconds(() => verify(options)));
  row(scheme, median(times).toFixed(2), native[scheme].toFixed(2));
}

// Both get the same pieces, in turns. The package's time includes the check of the signature.
const hashWasm = createRequire(import.meta.url)('hash-wasm');
console.log();
row('64 MiB, in MB/s', 'package', 'hash-wasm', 'ratio');
for (const hash of ['sha256', 'sha512']) {
  const options = sample('large', hash, schemes[0]);
  const hasher = await hashWasm[`create${hash.toUpperCase()}`]();
  async function* pieces() {
    for (let at = 0; at < options.data.length; at += PIECE_BYTES) yield options.data.subarray(at, at + PIECE_BYTES);
  }
  const hashAll = async () => {
    hasher.init();
    for await (const piece of pieces()) hasher.update(piece);
    hasher.digest();
  };
  const [ours, theirs] = [[], []];
  while (ours.length < ROUNDS) {
    ours.push(await milliseconds(() => verify({ ...options, data: pieces() })));
    theirs.push(await milliseconds(hashAll));
  }
  const speed = (times) => (options.data.length / 1000 / median(times)).toFixed(0);
  row(hash, speed(ours), speed(theirs), median(ours.map((time, round) => theirs[round] / time)).toFixed(2));
}
