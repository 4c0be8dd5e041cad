// A user's program. It is type-checked against the installed package, then bundled and run in each browser.
import { type Signer, VerifyError, verify } from 'pqsig-verify';

export async function whoSigned(data: Blob, signature: string, keys: string): Promise<string> {
  try {
    const { signers }: { signers: Signer[] } = await verify({ data, signature, name: 'app.zip', keys });
    return signers.map(({ fingerprint }) => fingerprint).join();
  } catch (error) {
    if (error instanceof VerifyError) return error.reason;
    throw error;
  }
}

// @ts-expect-error: a path is no content.
export const misuse = () => verify({ data: 'app.zip', signature: '', name: '' });
