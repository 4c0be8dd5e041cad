// Pairing each download with its signature, and finding what is still missing. This goes by unverified claims, and
// only chooses the arguments of a check: a wrong pair fails there.
import type { Check, Item, Trust } from './messages.js';

export type Slot = 'download' | 'signature' | 'trust';

export interface Plan {
  slots: Record<Slot, Item[]>;
  /** Nothing is checked until both of these are empty. */
  problems: string[];
  missing: string[];
  checks: Check[];
  trust: Trust;
}

/** The name of a text that came from no file. */
export const PASTED = 'Pasted text';

const SUFFIX = '.pqsig';
const FINGERPRINT_DIGITS = 64;

function ofKind(items: Item[], ...kinds: Item['kind'][]): Item[] {
  return items.filter(({ kind }) => kinds.includes(kind));
}

function isFor(signature: Item, { file: { name } }: Item): boolean {
  return signature.files.includes(name) || (signature.files.length > 0 && signature.file.name === name + SUFFIX);
}

// A browser tells a file's name, but not its folder.
function entriesFor(signature: Item, { file: { name } }: Item): string[] {
  const paths = signature.folders.flatMap((folder) => folder.paths.filter((path) => `/${path}`.endsWith(`/${name}`)));
  return paths.includes(name) ? [name] : [...new Set(paths)];
}

// A key can be a signed download itself, and so can a script that only speaks of secret keys. A script that carries
// a public key must not pass for one, and so go unchecked.
function isDownload(item: Item, items: Item[]): boolean {
  if (item.kind === 'download') return true;
  const signatures = ofKind(items, 'signature').filter((other) => other !== item);
  if (signatures.some((signature) => isFor(signature, item))) return true;
  const { name } = item.file;
  if (item.isBare || name === PASTED || name.endsWith('.pub') || name.endsWith(SUFFIX)) return false;
  const isSound = item.kind !== 'secret-key' && !item.problem;
  return isSound || signatures.some((signature) => entriesFor(signature, item).length > 0);
}

// As for the command, a directory's signed name must be that of its signature file.
function asEntry(download: Item, signature: Item): Check {
  const entries = entriesFor(signature, download);
  const { name } = signature.file;
  const suggested = name.endsWith(SUFFIX) ? name.slice(0, -SUFFIX.length) : name;
  return {
    download,
    signatures: [signature.file],
    names: entries.length > 0 ? entries : [download.file.name],
    treeName: signature.folders.some((folder) => folder.name) ? suggested : '',
  };
}

function pair(download: Item, { download: downloads, signature: signatures }: Plan['slots']): Check | undefined {
  const asFile = (own: Item[]) => ({ download, signatures: own.map(({ file }) => file), names: [download.file.name] });
  const own = signatures.filter((signature) => isFor(signature, download));
  if (own.length > 0) return asFile(own);
  const directories = signatures.filter(({ folders }) => folders.length > 0);
  const directory = directories.find((signature) => entriesFor(signature, download).length > 0) ?? directories[0];
  if (directory) return asEntry(download, directory);
  // The check then says why these two do not belong together.
  return downloads.length === 1 && signatures.length === 1 ? asFile(signatures) : undefined;
}

function findProblems({ signature, trust }: Plan['slots']): string[] {
  const problems = [...signature, ...trust].flatMap(({ name, problem }) => (problem ? [`${name}: ${problem}.`] : []));
  const policies = ofKind(trust, 'policy').length;
  if (policies > 1) problems.push('There are several policies. Keep only the newest.');
  if (ofKind(trust, 'policy-signature').length > 1) problems.push('Keep only one signature of the policy.');
  if (policies > 0 && ofKind(trust, 'keys').length > 0) {
    problems.push('A policy has its own keys. Remove either the policy or the key.');
  }
  return problems;
}

function findMissing(slots: Plan['slots'], checks: Check[], trust: Trust): string[] {
  const missing = [];
  if (slots.download.length === 0) {
    const signed = [...new Set(slots.signature.flatMap(({ signedName }) => signedName || []))];
    missing.push(signed.length > 0 ? `The download: ${signed.join(', ')}` : 'The file that you downloaded');
    if (slots.signature.length === 0) missing.push(`Its signature, which ends in ${SUFFIX}`);
  }
  const paired = new Set(checks.map(({ download }) => download));
  for (const { name } of slots.download.filter((download) => !paired.has(download))) {
    missing.push(`The signature of ${name}, which is usually ${name}${SUFFIX}`);
  }
  if (trust.policySignature && !trust.policy) missing.push(`The policy that goes with ${trust.policySignature.name}`);
  else if (!trust.policy && trust.keys.length === 0) missing.push("The publisher's public key, or their policy");
  const digits = trust.fingerprint.length;
  if (digits > 0 && digits < FINGERPRINT_DIGITS) {
    missing.push(`The rest of the fingerprint, which has ${digits} of its ${FINGERPRINT_DIGITS} digits`);
  }
  const isOtherVersion = trust.policy && !trust.policy.fingerprints.includes(trust.fingerprint.toLowerCase());
  if (digits === FINGERPRINT_DIGITS && isOtherVersion && !trust.policySignature) {
    missing.push(`The policy's signature, policy.json${SUFFIX}, because the fingerprint is not that of this version`);
  }
  return missing;
}

export function makePlan(items: Item[], typed: Pick<Trust, 'fingerprint' | 'context'>): Plan {
  const download = items.filter((item) => isDownload(item, items));
  const rest = items.filter((item) => !download.includes(item));
  const slots = {
    download,
    signature: ofKind(rest, 'signature'),
    trust: ofKind(rest, 'keys', 'policy', 'policy-signature'),
  };
  // A key that a directory's signature lists is one of its files too.
  const isListed = (key: Item) => slots.signature.some((signature) => entriesFor(signature, key).length > 0);
  const listedKeys = ofKind(rest, 'keys').filter(isListed);
  const checks = [...download, ...listedKeys].flatMap((item) => pair(item, slots) ?? []);
  const trust = {
    keys: ofKind(rest, 'keys'),
    policy: ofKind(rest, 'policy')[0],
    policySignature: ofKind(rest, 'policy-signature')[0],
    ...typed,
  };
  // Any script can speak of a secret key, and must not be left out of a verdict for that.
  const refused = ofKind(rest, 'secret-key').filter(({ file }) => file.name !== PASTED);
  const missing = [
    ...findMissing(slots, checks, trust),
    ...refused.map(({ name }) => `The signature of ${name}, if it is a download. If it is a secret key, start again`),
  ];
  return { slots, problems: findProblems(slots), missing, checks, trust };
}
