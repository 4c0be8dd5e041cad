// The worker, which does one job and is then ended. It alone reads files and runs the module.
import { Content } from '../../lib/wasm/package/content.js';
import { VerifyError, type VerifyOptions, verify } from '../../lib/wasm/package/index.js';
import { inspect, printable } from '../../lib/wasm/package/inspect.js';
import type { Check, Jobs, Outcome, Reply, Request, Trust } from './messages.js';

type TrustOptions = Omit<VerifyOptions, 'data' | 'signature' | 'name'>;

const PROGRESS_STEPS = 200;

function reply(message: Reply): void {
  postMessage(message);
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function* piecesOf(file: File, onRead: (bytes: number) => void): AsyncGenerator<Uint8Array> {
  let bytes = 0;
  for await (const piece of new Content(file)) {
    bytes += piece.length;
    onRead(bytes);
    yield piece;
  }
}

async function optionsOf({ keys, policy, policySignature, fingerprint, context }: Trust): Promise<TrustOptions> {
  const options: TrustOptions = {};
  if (keys.length > 0) options.keys = await Promise.all(keys.map(({ file }) => bytesOf(file)));
  if (policy) options.policy = await bytesOf(policy.file);
  if (fingerprint) options.fingerprint = fingerprint;
  if (fingerprint && policySignature) options.policySignature = await bytesOf(policySignature.file);
  if (context) options.context = context;
  return options;
}

async function checkOne(check: Check, trust: TrustOptions, onRead: (bytes: number) => void): Promise<Outcome> {
  const { download, signatures, names, treeName } = check;
  const signature = await bytesOf(new Blob(signatures.flatMap((file) => ['\n', file]).slice(1)));
  const options = { ...trust, signature, ...(treeName ? { treeName } : {}) };
  for (const [index, name] of names.entries()) {
    try {
      const { signers } = await verify({ ...options, name, data: piecesOf(download.file, onRead) });
      for (const signer of signers) {
        signer.holder = await printable(signer.holder);
        signer.comment = await printable(signer.comment);
      }
      const place =
        treeName === undefined ? undefined : { folder: await printable(treeName), path: await printable(name) };
      return { download: download.name, passed: true, signers, place };
    } catch (error) {
      if (!(error instanceof VerifyError)) throw error;
      if (error.reason === 'modified' && index + 1 < names.length) continue;
      const { reason, status, message } = error;
      return { download: download.name, passed: false, reason, isRejected: status === 1, message };
    }
  }
  throw new Error('a download has no name to be checked under');
}

async function checkAll({ checks, trust }: Jobs['check']['input']): Promise<Outcome[]> {
  const options = await optionsOf(trust);
  const total = checks.reduce((sum, { download }) => sum + download.file.size, 0);
  const outcomes = [];
  let done = 0;
  let reported: number | undefined;
  // A browser may give a file in tens of thousands of pieces, and would draw the page again for each.
  const onRead = (bytes: number) => {
    const progress = Math.floor(((done + bytes) / total) * PROGRESS_STEPS) / PROGRESS_STEPS;
    if (progress !== reported) reply({ progress });
    reported = progress;
  };
  for (const check of checks) {
    outcomes.push(await checkOne(check, options, onRead));
    done += check.download.file.size;
  }
  return outcomes;
}

async function inspectAll(files: File[]): Promise<Jobs['inspect']['output']> {
  const inspections = [];
  for (const file of files) inspections.push(await inspect(file));
  return inspections;
}

addEventListener('message', async ({ data: request }: MessageEvent<Request>) => {
  try {
    reply({ output: await (request.job === 'inspect' ? inspectAll(request.input) : checkAll(request.input)) });
  } catch (error) {
    reply({ failure: error instanceof Error ? error.message : String(error) });
  }
});
