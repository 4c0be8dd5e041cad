// Turning the caller's options into the arguments of the C interface. Only their types are checked here.
import type { Argument } from './core.js';
import { VerifyError } from './error.js';

/** Gives the arguments of each call that an option stands for. */
export type Reader = (value: unknown, option: string) => Argument[][];

const MILLISECONDS = 1000;
const LARGEST_SIZE = 2 ** 32 - 1;

const encoder = new TextEncoder();

export function usage(message: string): VerifyError {
  return new VerifyError('usage', message);
}

/** Unlike `instanceof`, this knows the values of another realm, as in Electron or a test runner. */
export function hasTag(value: unknown, tag: string): boolean {
  return Object.prototype.toString.call(value) === `[object ${tag}]`;
}

export function isBytes(value: unknown): value is Uint8Array {
  return ArrayBuffer.isView(value) && hasTag(value, 'Uint8Array');
}

// Bytes are copied, since the caller may reuse them while the module loads.
function bytesOf(value: unknown, option: string): Uint8Array {
  if (isBytes(value)) return new Uint8Array(value);
  if (typeof value !== 'string') throw usage(`'${option}' must be a string or a Uint8Array`);
  return encoder.encode(value);
}

export const file: Reader = (value, option) => {
  const bytes = bytesOf(value, option);
  return [[bytes, bytes.length]];
};

// C would end the text at a zero byte, and the encoder would replace half a character: either makes two texts one.
export const text: Reader = (value, option) => {
  const bytes = bytesOf(value, option);
  if (bytes.includes(0) || (typeof value === 'string' && !value.isWellFormed())) {
    throw usage(`'${option}' holds a zero byte, or half of a character`);
  }
  return [[bytes]];
};

export const count: Reader = (value, option) => {
  if (typeof value !== 'number' || !Number.isInteger(value) || value < 0 || value > LARGEST_SIZE) {
    throw usage(`'${option}' must be a whole number of holders`);
  }
  return [[value]];
};

export const time: Reader = (value, option) => {
  const seconds = hasTag(value, 'Date') ? Math.floor((value as Date).getTime() / MILLISECONDS) : value;
  if (typeof seconds !== 'number' || !Number.isSafeInteger(seconds) || seconds < 0) {
    throw usage(`'${option}' must be a Date, or whole seconds since 1970`);
  }
  return [[BigInt(seconds)]];
};

export function oneOrMore(read: Reader): Reader {
  return (value, option) => {
    if (!Array.isArray(value)) return read(value, option);
    if (value.length === 0) throw usage(`'${option}' is an empty array`);
    return Array.from(value).flatMap((item) => read(item, option));
  };
}

/** Refuses anything but an object with these options, so that a misspelt demand is not dropped. */
export function requireOnly(options: unknown, known: string[]): asserts options is Record<string, unknown> {
  if (typeof options !== 'object' || options === null) throw usage('the options must be an object');
  for (const option in options) {
    if (!known.includes(option)) throw usage(`unknown option ${JSON.stringify(option)}`);
  }
}
