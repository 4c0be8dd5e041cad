// The real command, in a folder of the test's own. scripts/check-web.sh sets the variables.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';

export const source = process.env.PQSIG_SOURCE;
export const fixtures = join(source, 'tests/fixtures/v1');

const folder = mkdtempSync(resolve('files-'));

export const path = (name) => resolve(folder, name);
export const read = (name) => readFileSync(path(name));

export function write(name, content) {
  mkdirSync(dirname(path(name)), { recursive: true });
  writeFileSync(path(name), content);
  return name;
}

export function attempt(words, variables = {}) {
  const env = { HOME: folder, LD_LIBRARY_PATH: process.env.PQSIG_LIBRARY_PATH ?? '', ...variables };
  return spawnSync(process.env.PQSIG, words, { cwd: folder, env, encoding: 'utf8' });
}

function succeed(words, variables) {
  const { status, stdout, stderr } = attempt(words, variables);
  assert.equal(status, 0, `pqsig ${words.join(' ')}: ${stderr}`);
  return stdout;
}

export const pqsig = (...words) => succeed(words);
export const fingerprintOf = (name) => pqsig('fingerprint', name).trim();

export function keygen(name, scheme = 'ed25519') {
  pqsig('keygen', '--no-passphrase', '-a', scheme, '-o', name);
  return `${name}.pub`;
}

export const SIGNED_AT = new Date('2024-03-01T12:00:00Z');

/** Gives the name of the signature file, which is `output`. */
export function sign(key, target, output, ...options) {
  const variables = { SOURCE_DATE_EPOCH: String(SIGNED_AT / 1000) };
  succeed(['sign', '-k', `${key}.key`, '-o', output, ...options, target], variables);
  return output;
}

/**
 * Makes a project's policy in three versions, and leaves each in vN/policy.json beside its history.
 * Alice starts it, adds Bob, and then gives way to him. Gives their fingerprints.
 */
export function makeHistory(alice, bob) {
  const publish = (version, ...signers) => {
    for (const signer of signers) pqsig('policy', 'sign', '-k', `${signer}.key`, 'policy.json');
    for (const name of ['policy.json', 'policy.json.pqsig']) write(`v${version}/${name}`, read(name));
    return fingerprintOf('policy.json');
  };
  pqsig('policy', 'new', '--context', 'acme', '-o', 'policy.json', `${alice}.pub`);
  const first = publish(1, alice);
  pqsig('policy', 'add', 'policy.json', bob, `${bob}.pub`);
  const second = publish(2, alice);
  pqsig('policy', 'revoke', 'policy.json', `${alice}.pub`);
  return [first, second, publish(3, bob)];
}
