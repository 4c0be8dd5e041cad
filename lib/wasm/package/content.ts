// Reading each kind of content in pieces.
import { hasTag, isBytes, usage } from './arguments.js';
import { VerifyError } from './error.js';

interface Pieces {
  next(): Promise<{ done?: boolean; value?: unknown }>;
  close(): unknown;
}

interface NodeStream extends AsyncIterable<unknown> {
  readableDidRead?: boolean;
  destroy?(): void;
}

const BLOB_PIECE_BYTES = 1 << 20;

function fromWebStream(stream: ReadableStream): Pieces {
  if (stream.locked) throw usage("'data' is a stream that something else is reading");
  const reader = stream.getReader();
  return { next: () => reader.read(), close: () => reader.cancel() };
}

// Every piece goes into the same buffer. Chromium would let hundreds of megabytes of new ones pile up.
function fromBlob(blob: Blob): Pieces {
  const stream = blob.stream();
  let reader: ReadableStreamBYOBReader;
  try {
    reader = stream.getReader({ mode: 'byob' });
  } catch {
    return fromWebStream(stream); // Not every runtime's blobs can fill a given buffer.
  }
  let buffer = new ArrayBuffer(BLOB_PIECE_BYTES);
  const next = async () => {
    const result = await reader.read(new Uint8Array(buffer));
    if (result.value) buffer = result.value.buffer;
    return result;
  };
  return { next, close: () => reader.cancel() };
}

function fromIterable(stream: NodeStream): Pieces {
  // The part that is gone would go unchecked.
  if (stream.readableDidRead) throw usage("'data' is a stream that has already been read from");
  const iterator = stream[Symbol.asyncIterator]();
  return { next: () => iterator.next(), close: () => (stream.destroy ? stream.destroy() : iterator.return?.()) };
}

function fromBytes(bytes: Uint8Array): Pieces {
  const iterator = [bytes].values();
  return { next: async () => iterator.next(), close: () => {} };
}

function piecesOf(data: unknown): Pieces {
  if (isBytes(data)) return fromBytes(data);
  if (hasTag(data, 'Blob') || hasTag(data, 'File')) return fromBlob(data as Blob);
  if (typeof data === 'object' && data !== null) {
    if ('getReader' in data) return fromWebStream(data as ReadableStream);
    if (Symbol.asyncIterator in data) return fromIterable(data as NodeStream);
  }
  throw usage("'data' must be a Uint8Array, a Blob or a stream");
}

function ignore(): void {}

export class Content {
  readonly #pieces: Pieces;
  readonly #first: ReturnType<Pieces['next']>;

  /** Reading starts at once. A Node stream that is also piped elsewhere would otherwise flow past unchecked. */
  constructor(data: unknown) {
    this.#pieces = piecesOf(data);
    this.#first = this.#pieces.next();
    this.#first.catch(ignore); // It is reported when it is awaited.
  }

  /** A piece lasts only until the next is asked for. */
  async *[Symbol.asyncIterator](): AsyncGenerator<Uint8Array> {
    for (let pending = this.#first; ; pending = this.#pieces.next()) {
      const { done, value } = await pending.catch((cause: unknown) => {
        throw new VerifyError('unreadable', `the content could not be read: ${cause}`, { cause });
      });
      if (done) return;
      if (!isBytes(value)) throw usage("the stream in 'data' must give bytes, and not text");
      yield value;
    }
  }

  /** Lets go of a stream that was not read to its end. */
  abandon(): void {
    (async () => this.#pieces.close())().catch(ignore);
  }
}
