// Running a job in a worker of its own, so that cancelling it is immediate and leaves nothing behind.
import source from 'worker.txt';
import type { Jobs, Reply } from './messages.js';

// A page that was opened from disk may start a worker only from a blob.
const address = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));

export async function run<Job extends keyof Jobs>(
  job: Job,
  input: Jobs[Job]['input'],
  signal: AbortSignal,
  onProgress: (fraction: number) => void = () => {},
): Promise<Jobs[Job]['output']> {
  const worker = new Worker(address);
  const { promise, resolve, reject } = Promise.withResolvers<Jobs[Job]['output']>();
  signal.addEventListener('abort', () => reject(signal.reason));
  worker.addEventListener('error', () => reject(new Error('this browser could not start the verifier')));
  worker.addEventListener('message', ({ data: reply }: MessageEvent<Reply>) => {
    if (signal.aborted) return;
    if ('progress' in reply) onProgress(reply.progress);
    else if ('output' in reply) resolve(reply.output as Jobs[Job]['output']);
    else reject(new Error(reply.failure));
  });
  worker.postMessage({ job, input });
  try {
    return await promise;
  } finally {
    worker.terminate();
  }
}
