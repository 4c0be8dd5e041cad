// The installed package beside the command.
import assert from 'node:assert/strict';
import { createReadStream, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { checkPolicyUpdate, VerifyError, verify } from 'pqsig-verify';
import { byAlice, cases, versions } from './cases.mjs';
import { attempt, fingerprintOf, fixtures, path, pqsig, read, source, write } from './support.mjs';

const FILES = ['signature', 'keys', 'policy', 'policySignature', 'revoked'];
const OPTIONS = { keys: '-p', notBefore: '--not-before', treeName: '--tree-name' };

const given = (options) => Object.entries(options).filter(([, value]) => value !== undefined);

// The command finds a policy's signature beside the policy.
function byCommand({ data, policySignature: _, ...options }) {
  const word = (value) => (value instanceof Date ? value.toISOString().replace('.000', '') : String(value));
  const words = given(options).flatMap(([option, values]) =>
    [values].flat().flatMap((value) => [OPTIONS[option] ?? `--${option}`, word(value)]),
  );
  const { status, stdout } = attempt(['verify', '--json', ...words, data]);
  const { error, results: [result] = [] } = JSON.parse(stdout);
  const signers = status === 0 ? result.signers.map(({ fingerprint }) => fingerprint) : [];
  return { status, reason: result?.reason ?? (result?.error ?? error).code, signers };
}

async function byPackage({ data, ...options }) {
  const contents = (value) => (Array.isArray(value) ? value.map(read) : read(value));
  const values = given(options).map(([option, value]) => [option, FILES.includes(option) ? contents(value) : value]);
  try {
    const whole = { name: basename(data), ...Object.fromEntries(values), data: createReadStream(path(data)) };
    const { signers } = await verify(whole);
    return { status: 0, reason: 'ok', signers: signers.map(({ fingerprint }) => fingerprint) };
  } catch (error) {
    assert(error instanceof VerifyError, error);
    return { status: error.status, reason: error.reason, signers: [] };
  }
}

for (const [title, status, reason, options] of cases) {
  test(`${title}: ${reason}`, async () => {
    const command = byCommand(options);
    assert.deepEqual([command.status, command.reason], [status, reason], 'the command');
    assert.deepEqual(await byPackage(options), command);
  });
}

test('the table has every reason that needs no file system', () => {
  const header = readFileSync(join(source, 'lib/include/pqsig/verify.h'), 'utf8');
  const reasons = [.../enum class Reason \{(.*?)\};/s.exec(header)[1].matchAll(/^ +k(\w+)/gm)].map(([, name]) =>
    name.replace(/\B[A-Z]/g, '-$&').toLowerCase(),
  );
  const absent = reasons.filter((reason) => !cases.some((row) => row[2] === reason));
  assert.deepEqual(absent.sort(), ['no-signature', 'outside-link']);
});

const update = (from, folder) => ({
  policy: read(`${from}/policy.json`),
  newer: read(`${folder}/policy.json`),
  signature: read(`${folder}/policy.json.pqsig`),
});
const fingerprintOfText = (text) => fingerprintOf(write('stored.json', text));

test('an update goes over every step, and gives the text to store', async () => {
  const { policyToStore } = await checkPolicyUpdate(update('v1', 'v3'));
  assert.equal(fingerprintOfText(policyToStore), versions[2]);
  const release = { data: read('app'), name: 'app', signature: read(byAlice), policy: policyToStore };
  await assert.rejects(verify(release), { reason: 'revoked-key' });
});

test('the version that is trusted already passes', async () => {
  assert.equal(fingerprintOfText((await checkPolicyUpdate(update('v3', 'v3'))).policyToStore), versions[2]);
});

test('an older version is rejected', async () => {
  await assert.rejects(checkPolicyUpdate(update('v3', 'v2')), { reason: 'rejected-update', policyToStore: null });
});

test('a rejected update keeps the steps that passed, as the command does', async () => {
  pqsig('trust', 'add', 'acme', '--policy', 'v1/policy.json');
  const { status } = attempt(['trust', 'update', 'acme', 'usurped/policy.json']);
  const error = await checkPolicyUpdate(update('v1', 'usurped')).catch((thrown) => thrown);
  assert(error instanceof VerifyError);
  assert.deepEqual([status, error.status], [1, 1]);
  assert.equal(fingerprintOfText(error.policyToStore), versions[2]);
  assert.equal(fingerprintOf('.config/pqsig/trusted/acme.policy'), versions[2]);
});

test('the stored update passes', async () => {
  const [policy, newer, signature] = ['1.json', '2.json', '2.json.pqsig'].map((end) =>
    read(`${fixtures}/policy-${end}`),
  );
  const { policyToStore } = await checkPolicyUpdate({ policy, newer, signature });
  assert.equal(fingerprintOfText(policyToStore), fingerprintOf(`${fixtures}/policy-2.json`));
});
