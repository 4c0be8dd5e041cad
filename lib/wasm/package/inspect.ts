// What the page asks the module beside verdicts. It is no part of the package.
import { loadCore } from './core.js';

/** See lib/wasm/inspect.h. */
export interface Inspection {
  kind: 'download' | 'signature' | 'keys' | 'policy' | 'policy-signature' | 'secret-key' | 'unreadable';
  /** The file's own, made printable. */
  name: string;
  isBare: boolean;
  problem: string;
  fingerprints: string[];
  files: string[];
  folders: { name: string; paths: string[] }[];
  /** One of `files`, made printable. */
  signedName: string;
}

const START_BYTES = 1 << 16;

const encoder = new TextEncoder();

/** Escapes control, bidirectional and invisible characters, as the command does. */
export async function printable(text: string): Promise<string> {
  const core = await loadCore();
  const bytes = encoder.encode(text);
  return JSON.parse(core.text(core.call('pqsig_wasm_printable', bytes, bytes.length)));
}

async function read(blob: Blob): Promise<Uint8Array | undefined> {
  return blob.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}

async function inspectContent(file: File): Promise<Partial<Inspection>> {
  const core = await loadCore();
  const name = encoder.encode(file.name);
  // A folder can have the size 0, and only a read of the whole of it fails.
  const start = await read(file.size > START_BYTES ? file.slice(0, START_BYTES) : file);
  if (!start) return { kind: 'unreadable' };
  if (!core.call('pqsig_wasm_needs_inspection', name, start, start.length, file.size)) return {};
  const whole = await read(file);
  if (!whole) return { kind: 'unreadable' };
  return JSON.parse(core.text(core.call('pqsig_wasm_inspect', name, whole, whole.length)));
}

export async function inspect(file: File): Promise<Inspection> {
  const found = await inspectContent(file);
  const names = { name: await printable(file.name), signedName: await printable(found.files?.[0] ?? '') };
  return { kind: 'download', isBare: false, problem: '', fingerprints: [], files: [], folders: [], ...found, ...names };
}
