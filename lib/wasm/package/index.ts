// pqsig's C interface, for JavaScript. Every judgement is the module's. See docs/web.md.
import { count, file, oneOrMore, type Reader, requireOnly, text, time } from './arguments.js';
import { Content } from './content.js';
import { type Argument, type Core, loadCore } from './core.js';
import { VerifyError } from './error.js';

export { VerifyError };

/** A file's content, or a word. A string stands for its UTF-8. */
export type Text = string | Uint8Array;
/** A number is seconds since 1970. */
export type Time = Date | number;

/** An option that is present must have a value: `undefined` is an error, so that no demand is dropped by mistake. */
export interface VerifyOptions {
  /** The content. A stream is read to its end in constant memory, or is cancelled if the call fails. */
  data: Uint8Array | Blob | ReadableStream<Uint8Array> | AsyncIterable<Uint8Array>;
  /** The content of the `.pqsig` file. */
  signature: Text;
  /** The file's name or path, whose last part must be the signed name. With `treeName`, its path in that directory. */
  name: Text;
  /** One holder's public keys, or an array with one element for each holder. */
  keys?: Text | readonly Text[];
  /** A trust policy, in place of `keys`, `context` and `threshold`. */
  policy?: Text;
  /** The content of `policy.json.pqsig`, which holds the history from the version of `fingerprint` to `policy`. */
  policySignature?: Text;
  /** Trusts only these among `keys`. With `policy`, it is that of any version in its history. */
  fingerprint?: Text | readonly Text[];
  /** The context that the signer must have given. */
  context?: Text;
  /** How many holders must have signed. The default is 1. */
  threshold?: number;
  /** Revocation lists, with one fingerprint a line. */
  revoked?: Text | readonly Text[];
  /** A signature that was made before this time fails. */
  notBefore?: Time;
  /** The time at which expiry is judged. The default is now. */
  at?: Time;
  /** The content is one file of the directory that was signed under this name. */
  treeName?: Text;
}

export interface PolicyUpdateOptions extends Pick<VerifyOptions, 'revoked' | 'at'> {
  /** The policy that is trusted now. */
  policy: Text;
  /** The `policy.json` that was downloaded. */
  newer: Text;
  /** Its `policy.json.pqsig`. */
  signature: Text;
}

/** A signature that passed. */
export interface Signer {
  /** 64 hex digits. */
  fingerprint: string;
  scheme: string;
  /** As the policy names them. It is empty without a policy. */
  holder: string;
  /** The signer's own text. Escape it before you show it. */
  comment: string;
  /** By the signer's own word. */
  created: Date;
  expires: Date | null;
}

const PQSIG_OK = 0;
const PQSIG_REJECTED = 1;
const MILLISECONDS = 1000;
const PIECE_BYTES = 1 << 16;

// Each option that sets a verifier up, with its function in pqsig/c.h.
const SETTINGS: Record<string, [string, Reader]> = {
  keys: ['pqsig_verifier_add_keys', oneOrMore(file)],
  policy: ['pqsig_verifier_set_policy', file],
  policySignature: ['pqsig_verifier_set_policy_signature', file],
  fingerprint: ['pqsig_verifier_add_fingerprint', oneOrMore(text)],
  context: ['pqsig_verifier_set_context', text],
  threshold: ['pqsig_verifier_set_threshold', count],
  revoked: ['pqsig_verifier_add_revocations', oneOrMore(file)],
  notBefore: ['pqsig_verifier_set_not_before', time],
  at: ['pqsig_verifier_set_time', time],
  treeName: ['pqsig_verifier_set_tree_name', text],
};

// After an error the verifier fails every call, so the statuses of the set-up show in the verdict.
async function withVerifier<Result>(
  options: Record<string, unknown>,
  use: (core: Core, verifier: number) => Promise<Result> | Result,
): Promise<Result> {
  const calls = Object.entries(SETTINGS)
    .filter(([option]) => option in options)
    .flatMap(([option, [name, read]]) => read(options[option], option).map((values) => ({ name, values })));
  const core = await loadCore();
  const verifier = core.call('pqsig_verifier_new');
  try {
    for (const { name, values } of calls) core.call(name, verifier, ...values);
    return await use(core, verifier);
  } finally {
    core.free('pqsig_verifier_free', verifier);
  }
}

function policyToStore(core: Core, verifier: number): string | null {
  const address = core.call('pqsig_verifier_policy_to_store', verifier);
  return address === 0 ? null : core.text(address);
}

// Calls a function that judges, and throws unless it says yes.
function judge(core: Core, verifier: number, name: string, values: Argument[] = []): void {
  const { status, reason } = core.callForVerdict(name, verifier, ...values);
  if (status === PQSIG_OK) return;
  throw new VerifyError(reason, core.text(core.call('pqsig_verifier_message', verifier)), {
    status: status === PQSIG_REJECTED ? 1 : 2,
    policyToStore: policyToStore(core, verifier),
  });
}

function signersOf(core: Core, verifier: number): Signer[] {
  const found: (Signer & { created: number; expires: number })[] = JSON.parse(
    core.text(core.call('pqsig_wasm_signers', verifier)),
  );
  return found.map(
    (signer): Signer => ({
      ...signer,
      created: new Date(signer.created * MILLISECONDS),
      expires: signer.expires === 0 ? null : new Date(signer.expires * MILLISECONDS),
    }),
  );
}

/**
 * Checks content against its signature, as `pqsig verify` does. Do not use the content before this resolves.
 * @throws {VerifyError} unless the content passed.
 */
export async function verify(options: VerifyOptions): Promise<{ signers: Signer[] }> {
  const content = new Content(options?.data);
  try {
    requireOnly(options, ['data', 'signature', 'name', ...Object.keys(SETTINGS)]);
    const beginning = [...file(options.signature, 'signature'), ...text(options.name, 'name')].flat();
    return await withVerifier(options, async (core, verifier) => {
      if (core.call('pqsig_verifier_begin', verifier, ...beginning) === PQSIG_OK) {
        for await (const bytes of content) {
          for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
            const piece = bytes.subarray(start, start + PIECE_BYTES);
            core.call('pqsig_verifier_update', verifier, piece, piece.length);
          }
        }
      }
      judge(core, verifier, 'pqsig_verifier_finish');
      return { signers: signersOf(core, verifier) };
    });
  } catch (error) {
    content.abandon();
    throw error;
  }
}

/**
 * Checks every step from `policy` to `newer`, as `pqsig trust update` does, and gives the text to store.
 * @throws {VerifyError} unless every step passed. Its `policyToStore` holds the last version that did.
 */
export async function checkPolicyUpdate(options: PolicyUpdateOptions): Promise<{ policyToStore: string }> {
  requireOnly(options, ['policy', 'newer', 'signature', 'revoked', 'at']);
  const update = [...file(options.newer, 'newer'), ...file(options.signature, 'signature')].flat();
  return withVerifier(options, (core, verifier) => {
    judge(core, verifier, 'pqsig_verifier_check_policy_update', update);
    return { policyToStore: policyToStore(core, verifier) as string };
  });
}
