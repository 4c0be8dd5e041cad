// The examples of docs/web.md, as they are printed.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { fingerprintOf, keygen, makeHistory, path, pqsig, read, sign, source, write } from './support.mjs';

const examples = [...String(read(`${source}/docs/web.md`)).matchAll(/^```js\n(.*?)^```/gms)].map(([, code]) => code);
const run = (code) => spawnSync(process.execPath, [write('example.mjs', code)], { cwd: path('.'), encoding: 'utf8' });

for (const name of ['release', 'bob', 'eve']) keygen(name);

test('the example that verifies', () => {
  sign('release', write('app.tar.gz', 'the release'), 'app.tar.gz.pqsig');
  assert.equal(run(examples[0]).stdout, `Signed by ${fingerprintOf('release.pub')}\n`);
  write('app.tar.gz', 'another');
  assert.equal(run(examples[0]).status, 1);
});

test('the example that follows a policy stores what passed, after a failure too', () => {
  const newest = makeHistory('release', 'bob').at(-1);
  const follow = () => {
    write('trusted.json', read('v1/policy.json'));
    return [run(examples[1]).status, fingerprintOf('trusted.json')];
  };
  assert.deepEqual(follow(), [0, newest]);
  pqsig('policy', 'add', 'policy.json', 'eve', 'eve.pub');
  assert.deepEqual(follow(), [1, newest]);
});
