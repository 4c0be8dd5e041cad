// The table that the command and the package must both get right. A row is [title, status, reason, options], with
// the package's options. Those that hold a file's content name the file here.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fingerprintOf, fixtures, keygen, makeHistory, pqsig, read, sign, write } from './support.mjs';

const [alice, bob, eve] = ['alice', 'bob', 'eve'].map((name) => keygen(name));
const text = (name) => read(name).toString();
const joined = (name, ...parts) => write(name, parts.map(text).join(''));

write('app', 'the release\n');
const good = { data: 'app', signature: sign('alice', 'app', 'app.pqsig'), keys: alice };
const signedBy = (key, ...options) => sign(key, 'app', `${[key, ...options].join('_')}.pqsig`, ...options);
const both = joined('both.pqsig', good.signature, signedBy('bob'));
const expiring = signedBy('alice', '--expires', '2999-01-01');

// Changes the bytes inside the armor.
function altered(name, output, change) {
  const armor = /(-----BEGIN .*\n)([^-]*)(-----END .*\n)/.exec(text(name));
  const body = Buffer.from(armor[2], 'base64');
  change(body);
  return write(output, armor[1] + body.toString('base64').replace(/.{1,64}/g, '$&\n') + armor[3]);
}
const forged = altered(good.signature, 'forged.pqsig', (body) => {
  body[body.length - 10] ^= 1;
});
const fromLaterRelease = altered(alice, 'later.pub', (body) => body.write('ed99999', body.indexOf('ed25519')));
const byLaterRelease = altered(good.signature, 'later.pqsig', (body) => {
  body.write('ed99999', body.indexOf('ed25519'));
  body.write(fingerprintOf(fromLaterRelease), body.indexOf(fingerprintOf(alice), 'hex'), 'hex');
});
const asNotepad = (name) =>
  write(`${name}.txt`, Buffer.from(`\ufeff${text(name).replaceAll('\n', '\r\n')}`, 'utf16le'));

// biome-ignore format: one row to a line
const withKeys = [
  ['a good signature', 0, 'ok', {}],
  ['an empty file', 0, 'ok', { data: write('empty', ''), signature: sign('alice', 'empty', 'empty.pqsig') }],
  ['a name outside ASCII', 0, 'ok', { data: write('é日本', 'x'), signature: sign('alice', 'é日本', 'accents.pqsig') }],
  ['files saved as UTF-16', 0, 'ok', { keys: asNotepad(alice), signature: asNotepad(good.signature) }],
  ['other content', 1, 'modified', { data: write('other/app', 'the release!') }],
  ['another name', 1, 'wrong-name', { data: write('app-2', read('app')) }],
  ['no content', 2, 'unreadable', { data: 'absent/app' }],
  ['another key', 1, 'unknown-key', { keys: eve }],
  ['a forgery', 1, 'bad-signature', { signature: forged }],
  ['a scheme of a later release', 2, 'unavailable-scheme', { signature: byLaterRelease, keys: fromLaterRelease }],
  ['half a signature', 1, 'malformed-signature', { signature: write('half.pqsig', text(good.signature).slice(0, 200)) }],
  ['a key as the signature', 1, 'malformed-signature', { signature: alice }],
  ['a signature as the key', 2, 'malformed-key', { keys: good.signature }],
  ['a secret key as the key', 2, 'malformed-key', { keys: 'alice.key' }],
  ['no key', 2, 'no-key', { keys: undefined }],
  ['its context', 0, 'ok', { signature: signedBy('alice', '--context', 'beta'), context: 'beta' }],
  ['another context', 1, 'wrong-context', { context: 'beta' }],
  ['an empty context', 2, 'usage', { context: '' }],
  ['two of two', 0, 'ok', { signature: both, keys: [alice, bob], threshold: 2 }],
  ['one of two', 1, 'below-threshold', { keys: [alice, bob], threshold: 2 }],
  ["one holder's two keys", 1, 'below-threshold', { signature: both, keys: [joined('one.pub', alice, bob), eve], threshold: 2 }],
  ['a threshold of none', 2, 'usage', { threshold: 0 }],
  ['a revoked key', 1, 'revoked-key', { revoked: write('alice.revoked', `${fingerprintOf(alice)}\n`) }],
  ["another's revocation", 0, 'ok', { revoked: write('eve.revoked', `${fingerprintOf(eve)}\n`) }],
  ['a damaged revocation list', 2, 'malformed-list', { revoked: write('damaged.revoked', 'nonsense\n') }],
  ['before its expiry', 0, 'ok', { signature: expiring, at: new Date('2998-01-01') }],
  ['after its expiry', 1, 'expired', { signature: expiring, at: new Date('3000-01-01') }],
  ['new enough', 0, 'ok', { notBefore: new Date('2024-01-01') }],
  ['too old', 1, 'too-old', { notBefore: new Date('2024-06-01') }],
  ['dated in the future', 1, 'future-dated', { notBefore: new Date('2020-01-01'), at: new Date('2023-01-01') }],
  ['a pinned key', 0, 'ok', { keys: [eve, alice], fingerprint: fingerprintOf(alice) }],
  ['a key beside the pinned one', 1, 'unknown-key', { keys: [eve, alice], fingerprint: fingerprintOf(eve) }],
  ['a pin that matches nothing', 2, 'no-key', { fingerprint: fingerprintOf(eve) }],
  ['half a pin', 2, 'usage', { fingerprint: fingerprintOf(alice).slice(0, 32) }],
].map(([title, status, reason, options]) => [title, status, reason, { ...good, ...options }]);

write('v1.0/bin/tool', 'a tool');
const entry = { data: 'v1.0/bin/tool', name: 'bin/tool', treeName: 'v1.0', keys: alice };
entry.signature = sign('alice', 'v1.0', 'v1.0.pqsig');

const withTrees = [
  ['an entry', 0, 'ok', entry],
  ['a changed entry', 1, 'modified', { ...entry, data: 'app' }],
  ['no entry', 1, 'not-listed', { ...entry, name: 'tool' }],
  ["another tree's entry", 1, 'wrong-name', { ...entry, treeName: 'v2.0' }],
  ['a file as a tree', 1, 'wrong-name', { ...good, treeName: 'app' }],
];

export const versions = makeHistory('alice', 'bob');
export const byAlice = signedBy('alice', '--context', 'acme');
const byBob = signedBy('bob', '--context', 'acme');

function edited(name, command, ...words) {
  pqsig('policy', command, write(name, read('v2/policy.json')), ...words);
  return name;
}
const published = (version) => ({
  policy: `v${version}/policy.json`,
  policySignature: `v${version}/policy.json.pqsig`,
});
const expiringPolicy = edited('expiring.json', 'set', '--expires', '2999-01-01');
// Eve adds herself to the newest version, and serves it with the real history.
const usurped = { policy: write('usurped/policy.json', read('v3/policy.json')) };
usurped.policySignature = write('usurped/policy.json.pqsig', read('v3/policy.json.pqsig'));
pqsig('policy', 'add', usurped.policy, 'eve', eve);

// biome-ignore format: one row to a line
const withPolicies = [
  ['a policy', 0, 'ok', { policy: 'v2/policy.json' }],
  ['a holder who is yet to join', 1, 'unknown-key', { policy: 'v1/policy.json' }],
  ['a holder who was revoked', 1, 'revoked-key', { policy: 'v3/policy.json', signature: byAlice }],
  ['a retired key', 1, 'retired-key', { policy: edited('retired.json', 'retire', bob, '--at', '2024-01-01') }],
  ['a policy before its expiry', 0, 'ok', { policy: expiringPolicy }],
  ['an expired policy', 1, 'expired-policy', { policy: expiringPolicy, at: new Date('3000-01-01') }],
  ['a revoked policy', 1, 'revoked-policy', { policy: 'v2/policy.json', revoked: write('v2.revoked', `${versions[1]}\n`) }],
  ['half a policy', 2, 'malformed-policy', { policy: write('half.json', text('v2/policy.json').slice(0, 200)) }],
  ['a policy and a key', 2, 'usage', { policy: 'v2/policy.json', keys: bob }],
  ...versions.map((fingerprint, index) => [`a pin of version ${index + 1}`, 0, 'ok', { ...published(3), fingerprint }]),
  ['a pin of a later version', 2, 'wrong-key', { ...published(2), fingerprint: versions[2] }],
  ['a policy that its history does not lead to', 1, 'rejected-update', { ...usurped, fingerprint: versions[0] }],
].map(([title, status, reason, options]) => [title, status, reason, { data: 'app', signature: byBob, ...options }]);

const stored = (name) => join(fixtures, name);
const publicHalf = (scheme) => write(`stored/${scheme}.pub`, pqsig('pubkey', '-k', stored(`${scheme}.test-key`)));
const message = stored('message.txt');
const schemes = JSON.parse(pqsig('schemes', '--json', '*')).schemes;
const isFit = (name) =>
  ['standard', 'research'].includes(schemes.find((row) => row.name === name.split('+')[0]).status);

const withFixtures = readdirSync(fixtures)
  .filter((name) => name.endsWith('.test-key') && name !== 'encrypted.test-key')
  .map((name) => name.replace('.test-key', ''))
  .map((scheme) => [
    `the stored ${scheme}`,
    ...(isFit(scheme) ? [0, 'ok'] : [1, 'insecure-scheme']),
    { data: message, signature: stored(`${scheme}.pqsig`), keys: publicHalf(scheme) },
  ]);
const storedKey = stored('stern-1+ed25519.pub');
const storedEntry = { data: stored('tree/sub/b'), name: 'sub/b', treeName: 'tree' };
// biome-ignore format: one row to a line
withFixtures.push(
  ['the stored co-signature', 0, 'ok', { data: message, signature: stored('co-signed.pqsig'), keys: storedKey }],
  ['the stored tree', 0, 'ok', { ...storedEntry, signature: stored('tree.pqsig'), keys: storedKey }],
  ['the stored tree hash', 0, 'ok', { ...storedEntry, signature: stored('tree-sha512-tree.pqsig'), keys: 'stored/ed25519.pub' }],
  ['the stored policy', 0, 'ok', { data: message, signature: stored('policy-release.pqsig'), policy: stored('policy-2.json') }],
  ['the stored history', 1, 'wrong-context', { data: message, signature: stored('ed25519.pqsig'), policy: stored('policy-history.json'), policySignature: stored('policy-history.json.pqsig'), fingerprint: fingerprintOf(stored('policy-1.json')) }],
);

// Several of a tree hash's blocks, and a part of one.
write('long', Buffer.alloc((5 << 20) + 1, 'long'));
const withHashes = ['sha256', 'sha512', 'sha256-tree', 'sha512-tree'].map((hash) => [
  hash,
  0,
  'ok',
  { data: 'long', signature: sign('alice', 'long', `${hash}.pqsig`, '--hash', hash), keys: alice },
]);

const withSchemes = schemes
  .filter(({ name }) => isFit(name))
  .map(({ name }) => [name, 0, 'ok', { data: 'app', keys: keygen(name, name), signature: signedBy(name) }]);

export const cases = [...withKeys, ...withTrees, ...withPolicies, ...withFixtures, ...withHashes, ...withSchemes];
