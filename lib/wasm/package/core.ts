// The WebAssembly instance: calling its functions, and moving bytes in and out of its memory.
import bytes from 'pqsig.wasm';
import { VerifyError } from './error.js';

/** Bytes are passed as the address of a copy, which has a zero byte after it. */
export type Argument = number | bigint | Uint8Array;

const POINTER_BYTES = 4;
const NANOSECONDS_IN_MILLISECOND = 1_000_000n;
const WASI_ENOSYS = 52;
// An instance's memory never shrinks, so one that a large input has blown up serves no further call.
const MOST_BYTES_KEPT = 64 << 20;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export class Core {
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;
  #hasFailed = false;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports;
    this.#memory = instance.exports.memory as WebAssembly.Memory;
  }

  get isReusable(): boolean {
    return !this.#hasFailed && this.#memory.buffer.byteLength <= MOST_BYTES_KEPT;
  }

  call(name: string, ...values: Argument[]): number {
    const copies: number[] = [];
    try {
      const numbers = values.map((value) => {
        if (typeof value !== 'object') return value;
        const address = this.#copyIn(value);
        copies.push(address);
        return address;
      });
      return this.#run(name, numbers);
    } finally {
      for (const address of copies) this.#release(address);
    }
  }

  /** For a function whose last parameter is `const char** reason`. */
  callForVerdict(name: string, ...values: Argument[]): { status: number; reason: string } {
    const slot = this.#copyIn(new Uint8Array(POINTER_BYTES));
    try {
      const status = this.call(name, ...values, slot);
      return { status, reason: this.text(this.#view().getUint32(slot, true)) };
    } finally {
      this.#release(slot);
    }
  }

  text(address: number): string {
    const memory = new Uint8Array(this.#memory.buffer);
    return decoder.decode(memory.subarray(address, memory.indexOf(0, address)));
  }

  /** Calls a function that frees something, unless the whole instance is lost. */
  free(name: string, address: number): void {
    if (!this.#hasFailed) this.#run(name, [address]);
  }

  writeClock(address: number): void {
    this.#view().setBigUint64(address, BigInt(Math.max(0, Date.now())) * NANOSECONDS_IN_MILLISECOND, true);
  }

  writeZeros(...addresses: number[]): void {
    for (const address of addresses) this.#view().setUint32(address, 0, true);
  }

  #view(): DataView {
    return new DataView(this.#memory.buffer);
  }

  #release(address: number): void {
    this.free('free', address);
  }

  #copyIn(value: Uint8Array): number {
    // WebAssembly would take the size modulo 2^32.
    const address = value.length < 2 ** 31 ? this.#run('malloc', [value.length + 1]) : 0;
    if (address === 0) throw new VerifyError('limit', 'an input is too large for memory');
    const copy = new Uint8Array(this.#memory.buffer, address, value.length + 1);
    copy.set(value);
    copy[value.length] = 0;
    return address;
  }

  // A trap leaves the memory in an unknown state, so no verdict may come from it afterwards.
  #run(name: string, values: (number | bigint)[]): number {
    if (this.#hasFailed) throw new VerifyError('internal', 'the module failed during another call');
    try {
      return (this.#exports[name] as (...values: (number | bigint)[]) => number)(...values);
    } catch (cause) {
      this.#hasFailed = true;
      throw new VerifyError('internal', 'the module failed', { cause });
    }
  }
}

let compiled: Promise<WebAssembly.Module> | undefined;
let shared: Promise<Core> | undefined;

// The module's whole view of the world is a clock, and an environment without variables.
async function instantiate(): Promise<Core> {
  compiled ??= WebAssembly.compile(bytes);
  const module = await compiled;
  const provided: Record<string, (...values: number[]) => void> = {
    clock_time_get: (_clock, _precision, address) => core.writeClock(address),
    environ_sizes_get: (count, size) => core.writeZeros(count, size),
    environ_get: () => {},
    emscripten_notify_memory_growth: () => {},
  };
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: group, name } of WebAssembly.Module.imports(module)) {
    imports[group] = { ...imports[group], [name]: provided[name] ?? (() => WASI_ENOSYS) };
  }
  const core = new Core(await WebAssembly.instantiate(module, imports));
  core.call('_initialize');
  return core;
}

/** Calls share one instance. Each has a verifier of its own in it, and none is interrupted while inside. */
export async function loadCore(): Promise<Core> {
  for (;;) {
    shared ??= instantiate();
    const awaited = shared;
    const core = await awaited.catch((cause: unknown) => {
      compiled = shared = undefined;
      throw new VerifyError('internal', `WebAssembly could not be started: ${cause}`, { cause });
    });
    if (core.isReusable) return core;
    if (shared === awaited) shared = undefined;
  }
}
