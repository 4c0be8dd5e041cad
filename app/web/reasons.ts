// The command's reasons, in words for someone who has never used it.

const REASONS: Record<string, string> = {
  modified: 'This is not the file that was signed. It was changed, or the download broke off. Download it again.',
  'bad-signature': 'The signature is damaged or forged.',
  'malformed-signature': 'The signature cannot be read. Download it again.',
  'unknown-key': 'It was not signed with the key that you gave.',
  'no-key': 'The fingerprint is not that of this key. If you entered it correctly, someone else made the key.',
  'wrong-key': 'The fingerprint is not that of this policy. If you entered it correctly, someone else made the policy.',
  'rejected-update': 'This policy does not follow from the one with your fingerprint.',
  'wrong-name':
    'It was signed under another name, so it may be another release. If your browser renamed a file, give it its name back.',
  'not-listed': "The folder's signature does not cover a file of this name.",
  'wrong-context': 'It was signed for another purpose. If the publisher names a context, enter it.',
  'below-threshold': 'Too few of the people that the policy names have signed it.',
  'revoked-key': 'The publisher has withdrawn the key that signed it.',
  'retired-key': 'It was signed after its key had been retired.',
  expired: "The signature has expired. Look for a newer release, and check this device's clock.",
  'expired-policy': "The policy has expired. Get the publisher's current one.",
  'insecure-scheme': 'It was signed with a scheme that is weak or broken.',
  'unavailable-scheme': 'This page does not know the scheme that it was signed with. A newer one may.',
  unreadable: 'The file could not be read. If it has moved or changed, add it again.',
};

export function explain(reason: string): string {
  return REASONS[reason] ?? 'The check could not be made.';
}
