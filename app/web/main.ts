// The page's state, and the events that change it. Every change goes through `refresh`, which first ends the verdict.
import { byId } from './dom.js';
import { showInputs, showNotices } from './inputs.js';
import { run } from './jobs.js';
import type { Item } from './messages.js';
import { makePlan, PASTED, type Plan } from './plan.js';
import { showCancelled, showMissing, showOutcomes, showProblems, showProgress, showWorking } from './verdict.js';

type Field = HTMLInputElement | HTMLTextAreaElement;

const TYPING_PAUSE_MILLISECONDS = 250;

const picker = byId<HTMLInputElement>('picker');
const pasted = byId<Field>('pasted');
const fingerprint = byId<Field>('fingerprint');
const context = byId<Field>('context');

let items: Item[] = [];
/** The batches of files that are still being inspected. */
const arriving = new Set<AbortController>();
let checking = new AbortController();
let lastPinInAddress = '';

function pinInAddress(): string {
  return new URLSearchParams(location.hash.slice(1)).get('fingerprint') ?? '';
}

function currentPlan(): Plan {
  // People copy a fingerprint in groups, as this page shows it.
  return makePlan(items, { fingerprint: fingerprint.value.replace(/\s/g, ''), context: context.value });
}

function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function check({ checks, trust }: Plan, signal: AbortSignal): Promise<void> {
  if (signal.aborted) return;
  try {
    const outcomes = await run('check', { checks, trust }, signal, showProgress);
    if (signal.aborted) return;
    showOutcomes(outcomes, trust, fingerprint.value === pinInAddress() ? 'address' : 'user');
    // On a phone the verdict is below the inputs. A context is checked at each pause, while it is still being typed.
    if (document.activeElement !== context) byId('summary').scrollIntoView({ block: 'nearest' });
  } catch (error) {
    if (!signal.aborted) showProblems([`The check failed: ${causeOf(error)}`]);
  }
}

function refresh(delay = 0): void {
  checking.abort();
  checking = new AbortController();
  const plan = currentPlan();
  byId('pin').classList.toggle('filled', plan.trust.fingerprint !== '');
  if (arriving.size > 0) {
    showWorking();
  } else if (plan.problems.length > 0) {
    showProblems(plan.problems);
  } else if (plan.missing.length > 0) {
    showMissing(plan.missing);
  } else {
    showWorking();
    setTimeout(check, delay, plan, checking.signal);
  }
}

function setItems(kept: Item[]): void {
  items = kept;
  showInputs(currentPlan(), (removed) => {
    setItems(items.filter((item) => item !== removed));
    byId('choose').focus();
  });
  refresh();
}

function noticeOn({ kind, name }: Item): string[] {
  if (kind === 'unreadable') return [`${name} cannot be read. If it is a folder, add the files inside it.`];
  if (kind !== 'secret-key') return [];
  return [`${name} holds a secret key, so it was refused. Never share it. A check needs only the public key.`];
}

// What looks like a secret key is kept out of sight, since a signature may yet show it to be a download.
function keep(found: Item[]): void {
  const isReplaced = (old: Item) => found.some(({ file, kind }) => file.name === old.file.name && kind === old.kind);
  items = [...items.filter((item) => !isReplaced(item)), ...found.filter(({ kind }) => kind !== 'unreadable')];
  const { download } = currentPlan().slots;
  showNotices(found.filter((item) => !download.includes(item)).flatMap(noticeOn));
}

/** `takePlain` gets a pasted text that turns out to be no key, policy or signature. */
async function add(files: File[], takePlain?: () => void): Promise<void> {
  const batch = new AbortController();
  arriving.add(batch);
  showNotices([]);
  refresh();
  try {
    const inspections = await run('inspect', files, batch.signal);
    const found = inspections.map((inspection, index) => ({ ...inspection, file: files[index] as File }));
    if (takePlain && found[0]?.kind === 'download') takePlain();
    else keep(found);
  } catch (error) {
    if (batch.signal.aborted) return;
    showNotices([`Nothing was added: ${causeOf(error)}`]);
  }
  arriving.delete(batch);
  setItems(items);
}

// Pasted text reaches the screen only once it is known to be no secret key.
function addText(text: string, field?: Field): void {
  add([new File([text], PASTED)], () => {
    if (field) field.setRangeText(text.trim(), field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
    else showNotices(['That text is no public key. Paste the whole key, with its first and last lines.']);
  });
}

function stop(): void {
  checking.abort();
  for (const batch of arriving) batch.abort();
  arriving.clear();
}

// A link never replaces a fingerprint that the user has entered.
function takeAddress(): void {
  if (fingerprint.value === '' || fingerprint.value === lastPinInAddress) fingerprint.value = pinInAddress();
  lastPinInAddress = pinInAddress();
  refresh();
}

byId('choose').addEventListener('click', () => picker.click());
picker.addEventListener('change', () => {
  add([...(picker.files ?? [])]);
  picker.value = '';
});

document.addEventListener('dragover', (event) => {
  event.preventDefault();
  document.body.classList.add('dragging');
});
document.addEventListener('dragleave', () => document.body.classList.remove('dragging'));
document.addEventListener('drop', (event) => {
  event.preventDefault();
  document.body.classList.remove('dragging');
  const files = [...(event.dataTransfer?.files ?? [])];
  if (files.length > 0) add(files);
  else addText(event.dataTransfer?.getData('text/plain') ?? '');
});

document.addEventListener('paste', (event) => {
  event.preventDefault();
  const files = [...(event.clipboardData?.files ?? [])];
  const field = [fingerprint, context].find((candidate) => candidate === event.target);
  if (files.length > 0) add(files);
  else addText(event.clipboardData?.getData('text/plain') ?? '', field);
});
// A phone's keyboard can insert its clipboard with no paste event.
pasted.addEventListener('input', () => {
  const text = pasted.value;
  pasted.value = '';
  addText(text);
});

for (const field of [fingerprint, context]) field.addEventListener('input', () => refresh(TYPING_PAUSE_MILLISECONDS));
addEventListener('hashchange', takeAddress);

byId('action').addEventListener('click', () => {
  if (checking.signal.aborted) return refresh();
  stop();
  showCancelled();
});
byId('reset').addEventListener('click', () => {
  stop();
  context.value = '';
  fingerprint.value = pinInAddress();
  showNotices([]);
  setItems([]);
});

takeAddress();
