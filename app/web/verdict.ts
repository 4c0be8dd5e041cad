// Showing the verdict, or why there is none.
import type { Signer } from '../../lib/wasm/package/index.js';
import { byId, element, icon, isolated } from './dom.js';
import type { Outcome, Trust } from './messages.js';
import { explain } from './reasons.js';

const EMBLEMS = {
  waiting: 'dots',
  working: 'dots',
  cancelled: 'dots',
  unable: 'alert',
  rejected: 'cross',
  unconfirmed: 'ask',
  genuine: 'tick',
};
type State = keyof typeof EMBLEMS;
// For the command these are faults of the set-up, but here they are what a swapped key or policy looks like.
const FAILED_PIN = ['no-key', 'wrong-key'];
const ACTIONS: Partial<Record<State, string>> = { working: 'Cancel', cancelled: 'Check again' };

const progress = byId<HTMLProgressElement>('progress');
const dates = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeStyle: 'short', timeZone: 'UTC' });

// Text that is set again would be read aloud again, at each keystroke.
function setText(id: string, text: string): void {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

function show(state: State, headline: string, summary: string, ...details: HTMLElement[]): void {
  const action = byId('action');
  const losesFocus = document.activeElement === action && !ACTIONS[state];
  byId('verdict').dataset.state = state;
  byId('emblem').setAttribute('href', `#i-${EMBLEMS[state]}`);
  setText('headline', headline);
  setText('summary', summary);
  byId('details').replaceChildren(...details);
  progress.hidden = state !== 'working';
  progress.removeAttribute('value');
  action.hidden = !ACTIONS[state];
  action.textContent = ACTIONS[state] ?? '';
  if (losesFocus) byId('headline').focus();
}

function list(title: string, lines: string[]): HTMLElement {
  const items = lines.map((line) => element('li', '', line));
  return element('div', '', element('h3', '', title), element('ul', 'needs', ...items));
}

export function showMissing(missing: string[]): void {
  const count = missing.length === 1 ? 'One thing is' : `${missing.length} things are`;
  show(
    'waiting',
    'Nothing is checked yet',
    `${count} missing. The check starts once all are here.`,
    list('Still needed', missing),
  );
}

export function showProblems(problems: string[]): void {
  show('unable', 'This cannot be checked', 'Do not use the download yet.', list('To put right', problems));
}

export function showWorking(): void {
  show('working', 'Checking…', 'A large file can take a while.');
}

export function showProgress(fraction: number): void {
  progress.value = fraction;
}

export function showCancelled(): void {
  show('cancelled', 'The check was cancelled', 'Nothing is known about the download.');
}

function row(term: string, ...value: (Node | string)[]): HTMLElement[] {
  return [element('dt', '', term), element('dd', '', ...value)];
}

function describeSigner(signer: Signer, trust: Trust): HTMLElement {
  const key = trust.keys.find(({ fingerprints }) => fingerprints.includes(signer.fingerprint));
  return element(
    'dl',
    '',
    ...row('Signed by', ...(key ? ['The key in ', isolated(key.name)] : [isolated(signer.holder)])),
    ...row('Dated', `${dates.format(signer.created)} UTC`),
    ...(signer.expires ? row('Expires', `${dates.format(signer.expires)} UTC`) : []),
    ...(signer.comment ? row('Comment', isolated(signer.comment)) : []),
    ...row('Scheme', element('code', '', signer.scheme)),
  );
}

function describeOutcome(outcome: Outcome, trust: Trust): HTMLElement {
  const title = element('h3', '', icon(outcome.passed ? 'tick' : 'cross'), isolated(outcome.download));
  if (!outcome.passed) {
    const cause = element('p', 'cause', element('code', '', outcome.reason), `: ${outcome.message}`);
    return element('div', 'failed', title, element('p', '', explain(outcome.reason)), cause);
  }
  const { place, signers } = outcome;
  const folder = place?.folder ? [' in the folder ', isolated(place.folder)] : [' in a folder without a name'];
  return element(
    'div',
    'passed',
    title,
    place ? element('dl', '', ...row('Signed as', isolated(place.path), ...folder)) : '',
    ...signers.map((signer) => describeSigner(signer, trust)),
  );
}

// Under a pin, this is the pin: it may be that of an earlier version of the policy.
function describeFingerprints(outcomes: Outcome[], trust: Trust): HTMLElement {
  const signers = outcomes.flatMap((outcome) => (outcome.passed ? outcome.signers : []));
  const offered = trust.policy?.fingerprints ?? new Set(signers.map(({ fingerprint }) => fingerprint));
  const blocks = (trust.fingerprint ? [trust.fingerprint.toLowerCase()] : [...offered]).map((fingerprint) =>
    element('p', 'digits', ...(fingerprint.match(/.{8}/g) ?? []).map((group) => element('span', '', group))),
  );
  if (trust.fingerprint) return element('div', '', element('h3', '', 'The fingerprint that matched'), ...blocks);
  const title = element('h3', '', `The ${trust.policy ? 'policy' : 'key'}'s fingerprint, to compare`);
  const advice = "Enter the publisher's own. Copying this one proves nothing.";
  return element('div', '', title, ...blocks, element('p', 'cause', advice));
}

export function showOutcomes(outcomes: Outcome[], trust: Trust, pinSource: 'user' | 'address'): void {
  const failures = outcomes.filter((outcome) => !outcome.passed);
  const passes = outcomes.filter((outcome) => outcome.passed);
  const details = [...failures, ...passes].map((outcome) => describeOutcome(outcome, trust));
  const isOne = outcomes.length === 1;
  const trusted = trust.policy ? 'policy' : 'key';
  if (failures.some(({ isRejected, reason }) => isRejected || FAILED_PIN.includes(reason))) {
    const summary = isOne
      ? 'It did not pass the check.'
      : `${failures.length} of ${outcomes.length} did not pass the check.`;
    show('rejected', isOne ? 'Do not use this file' : 'Do not use these files', summary, ...details);
  } else if (failures.length > 0) {
    show('unable', 'This cannot be checked', 'Do not use the download yet.', ...details);
  } else if (!trust.fingerprint) {
    const summary = `The signature fits, but anyone could have made this ${trusted}. Before you use the download, enter the publisher's fingerprint.`;
    show(
      'unconfirmed',
      `Signed, but whose ${trusted} is it?`,
      summary,
      ...details,
      describeFingerprints(outcomes, trust),
    );
  } else {
    const source = pinSource === 'address' ? "in this page's address" : 'that you entered';
    const caveat = pinSource === 'address' ? 'the publisher, and the link that brought you here' : 'the publisher';
    const summary = `${isOne ? 'It is' : 'They are'} exactly as signed, and the ${trusted} matches the fingerprint ${source}. ${isOne ? 'It is' : 'They are'} safe to use if you trust ${caveat}.`;
    const headline = isOne ? 'This file is genuine' : `These ${outcomes.length} files are genuine`;
    show('genuine', headline, summary, ...details, describeFingerprints(outcomes, trust));
  }
}
