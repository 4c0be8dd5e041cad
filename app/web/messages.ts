// What the page and its worker say to each other.
import type { Signer } from '../../lib/wasm/package/index.js';
import type { Inspection } from '../../lib/wasm/package/inspect.js';

/** A file that the user gave, or a text that they pasted. */
export interface Item extends Inspection {
  file: File;
}

export interface Check {
  download: Item;
  /** One file, or those of several co-signers. */
  signatures: File[];
  /** The names that it may have been signed under. Only a directory can offer more than one. */
  names: string[];
  treeName?: string;
}

export interface Trust {
  keys: Item[];
  policy: Item | undefined;
  policySignature: Item | undefined;
  /** These two are empty if the user gave none. */
  fingerprint: string;
  context: string;
}

/** Every text in it has been made printable. */
export type Outcome = { download: string } & (
  | { passed: true; signers: Signer[]; place: { folder: string; path: string } | undefined }
  | { passed: false; reason: string; isRejected: boolean; message: string }
);

export interface Jobs {
  inspect: { input: File[]; output: Inspection[] };
  check: { input: { checks: Check[]; trust: Trust }; output: Outcome[] };
}

export type Request = { [Job in keyof Jobs]: { job: Job; input: Jobs[Job]['input'] } }[keyof Jobs];
export type Reply = { progress: number } | { output: unknown } | { failure: string };
