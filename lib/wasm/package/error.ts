/** The content did not pass, or the check could not be made. */
export class VerifyError extends Error {
  override readonly name = 'VerifyError';
  /** The command's word, such as `modified`, `unknown-key` or `usage`. */
  readonly reason: string;
  /** The command's exit status: 1 if the content or its signature did not pass, and 2 for anything else. */
  readonly status: 1 | 2;
  /** After `checkPolicyUpdate`, the newest version that passed before the failure. Store it all the same. */
  readonly policyToStore: string | null;

  constructor(
    reason: string,
    message: string,
    details: { status?: 1 | 2; policyToStore?: string | null; cause?: unknown } = {},
  ) {
    super(message || reason, 'cause' in details ? { cause: details.cause } : {});
    this.reason = reason;
    this.status = details.status ?? 2;
    this.policyToStore = details.policyToStore ?? null;
  }
}
