// Showing what the user has given.
import { byId, element, icon, isolated } from './dom.js';
import type { Item } from './messages.js';
import type { Plan, Slot } from './plan.js';

const UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];
const UNIT_STEP = 1000;

function sizeOf({ size }: File): string {
  const power = Math.max(
    0,
    UNITS.findLastIndex((_, index) => size >= UNIT_STEP ** index),
  );
  return `${(size / UNIT_STEP ** power).toFixed(power === 0 ? 0 : 1)} ${UNITS[power]}`;
}

function describe(item: Item, slot: Slot, { checks }: Plan): string {
  if (slot === 'download') {
    const isAlone = !checks.some(({ download }) => download === item);
    return isAlone && item.kind === 'keys' ? 'To use the key inside it, paste that below' : sizeOf(item.file);
  }
  if (item.problem) return 'Cannot be read';
  if (item.kind === 'policy') return 'Policy';
  if (item.kind === 'policy-signature') return "The policy's signature";
  if (item.kind === 'keys') return item.fingerprints.length > 1 ? `${item.fingerprints.length} keys` : 'Public key';
  if (!checks.some(({ signatures }) => signatures.includes(item.file))) return 'Its download is missing';
  return item.folders.length > 0 ? 'For a folder' : 'For one file';
}

export function showInputs(plan: Plan, remove: (item: Item) => void): void {
  for (const [slot, items] of Object.entries(plan.slots) as [Slot, Item[]][]) {
    const rows = items.map((item) => {
      const button = element('button', 'quiet', icon('cross'));
      button.setAttribute('aria-label', `Remove ${item.name}`);
      button.addEventListener('click', () => remove(item));
      const label = element('p', '', isolated(item.name), ' ', element('small', '', describe(item, slot, plan)));
      return element('li', item.problem && slot !== 'download' ? 'item damaged' : 'item', label, button);
    });
    byId(slot).classList.toggle('filled', items.length > 0);
    byId(slot)
      .querySelector('ul')
      ?.replaceChildren(...rows);
  }
}

export function showNotices(notices: string[]): void {
  byId('notices').replaceChildren(...notices.map((notice) => element('p', 'notice', notice)));
}
