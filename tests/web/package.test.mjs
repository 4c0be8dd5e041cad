// What the package adds to the module: its options, its kinds of content, and its form.
import assert from 'node:assert/strict';
import { createReadStream, readFileSync, truncateSync } from 'node:fs';
import { Readable } from 'node:stream';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { VerifyError, verify } from 'pqsig-verify';
import { fingerprintOf, keygen, path, read, SIGNED_AT, sign, write } from './support.mjs';

const data = Buffer.alloc(200_000, 'content');
const keys = read(keygen('alice')).toString();
const signature = read(sign('alice', write('app', data), 'app.pqsig', '--comment', 'é <b>')).toString();
const good = { data, signature, name: 'app', keys };

async function* inPieces(bytes, size = 30_000) {
  for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
}

test('it has no dependency and no script', () => {
  const manifest = JSON.parse(readFileSync('node_modules/pqsig-verify/package.json'));
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies|scripts/i.test(key)),
    [],
  );
});

test('a pass says who signed, and when', async () => {
  const fingerprint = fingerprintOf('alice.pub');
  assert.deepEqual(await verify(good), {
    signers: [{ fingerprint, scheme: 'ed25519', holder: '', comment: 'é <b>', created: SIGNED_AT, expires: null }],
  });
});

for (const [kind, wrap] of Object.entries({
  'a view into a larger buffer': (bytes) => new Uint8Array(Buffer.concat([Buffer.from('x'), bytes])).subarray(1),
  "another realm's bytes": (bytes) => runInNewContext('new Uint8Array(bytes)', { bytes }),
  'a Blob': (bytes) => new Blob([bytes]),
  'a web stream': (bytes) => new Response(bytes).body,
  'a Node stream': (bytes) => Readable.from(inPieces(bytes)),
  'an async iterable': inPieces,
})) {
  test(`content as ${kind}`, async () => {
    await verify({ ...good, data: wrap(data) });
    await assert.rejects(verify({ ...good, data: wrap(data.subarray(0, -1)) }), { reason: 'modified', status: 1 });
  });
}

for (const [fault, options] of Object.entries({
  'an unknown option': { treshold: 2 },
  'an option without a value': { fingerprint: undefined },
  'a null': { context: null },
  'no name': { name: undefined },
  'a path as the content': { data: 'app' },
  'an ArrayBuffer': { data: new ArrayBuffer(1) },
  'a stream of text': { data: Readable.from(['content']) },
  'no holder': { keys: [] },
  'no pin': { fingerprint: [] },
  'a threshold as text': { threshold: '1' },
  'a threshold that would wrap around': { threshold: 2 ** 32 + 1 },
  'a time in milliseconds': { at: Date.now() },
  'an invalid date': { notBefore: new Date('never') },
  'a name that C would cut short': { name: 'app\0.exe' },
})) {
  test(`${fault} is an error`, () => assert.rejects(verify({ ...good, ...options }), { reason: 'usage', status: 2 }));
}

test('no options are an error', () => assert.rejects(verify(), VerifyError));

test('a stream that fails after its last byte does not pass', async () => {
  const cause = new Error('reset');
  async function* failing() {
    yield data;
    throw cause;
  }
  await assert.rejects(verify({ ...good, data: failing() }), { reason: 'unreadable', cause });
});

test('a stream that was partly read is refused', async () => {
  const stream = Readable.from([Buffer.from('unchecked'), data]);
  await stream.iterator({ destroyOnReturn: false }).next();
  await assert.rejects(verify({ ...good, data: stream }), { reason: 'usage' });
});

test('a stream is closed when the check cannot start', async () => {
  const stream = createReadStream(path('app'));
  await assert.rejects(verify({ ...good, data: stream, keys: 'none' }), { reason: 'malformed-key' });
  assert(stream.destroyed);
});

test('calls overlap, and failures leave the others alone', async () => {
  const kinds = [
    ['ok', {}],
    ['wrong-name', { name: 'other' }],
    ['malformed-key', { keys: 'none' }],
    ['malformed-signature', { signature: Buffer.alloc(100_000, '-') }],
  ];
  const calls = Array.from({ length: 40 }, (_, index) => kinds[index % kinds.length]);
  const reasons = calls.map(([, options], index) =>
    verify({ ...good, data: inPieces(data, 9000 + index), ...options }).then(
      () => 'ok',
      (error) => error.reason,
    ),
  );
  assert.deepEqual(
    await Promise.all(reasons),
    calls.map(([reason]) => reason),
  );
});

test('a long stream takes no more memory than a short one', async () => {
  const piece = new Uint8Array(1 << 20);
  const pieces = 128;
  truncateSync(path(write('zeros', '')), pieces * piece.length);
  let most = 0;
  async function* zeros() {
    for (let count = 0; count < pieces; ++count) {
      most = Math.max(most, process.memoryUsage.rss());
      yield piece;
    }
  }
  const before = process.memoryUsage.rss();
  await verify({ data: zeros(), name: 'zeros', keys, signature: read(sign('alice', 'zeros', 'zeros.pqsig')) });
  assert(most - before < 32 << 20, `it grew by ${most - before} bytes`);
});

test('an input past its limit is refused, and the next call passes', async () => {
  await assert.rejects(verify({ ...good, keys: Buffer.alloc(80 << 20, 'a') }), { reason: 'limit' });
  await verify(good);
});
