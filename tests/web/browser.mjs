// A real browser, and what a user does to the page in it.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';
import { path } from './support.mjs';

// These tools are on NODE_PATH, which `import` ignores.
export const require = createRequire(import.meta.url);

// Neither browser may look up its maker's hosts.
const SETTINGS = {
  chromium: {
    browser: 'chrome',
    args: [
      ...[
        '--disable-gpu',
        '--disable-quic',
        '--disable-component-update',
        '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
      ],
      ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
    ],
  },
  'firefox-esr': { browser: 'firefox', extraPrefsFirefox: { 'network.dns.disabled': true } },
};
const PATIENCE_MILLISECONDS = 600_000;

export function launch(program) {
  const executablePath = execFileSync('sh', ['-c', 'command -v "$0"', program], { encoding: 'utf8' }).trim();
  const patience = { timeout: PATIENCE_MILLISECONDS, protocolTimeout: PATIENCE_MILLISECONDS };
  return require('puppeteer-core').launch({ executablePath, ...patience, ...SETTINGS[program] });
}

/** The bytes that a process and its descendants hold, apart from mapped files. */
export function memoryOf(pid) {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    const own = [...status.matchAll(/^Rss(?:Anon|Shmem):\s+(\d+)/gm)].map(([, kib]) => kib * 1024);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [...own, ...children.map(memoryOf)].reduce((sum, bytes) => sum + bytes, 0);
  } catch (error) {
    if (['ENOENT', 'ESRCH'].includes(error.code)) return 0; // It has just ended.
    throw error;
  }
}

export class User {
  static async open(browser) {
    const user = new User();
    user.page = await browser.newPage();
    user.page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    user.errors = [];
    user.page.on('pageerror', (error) => user.errors.push(error));
    await user.page.goto(pathToFileURL(process.env.PQSIG_PAGE).href);
    return user;
  }

  state = () => this.page.$eval('#verdict', (verdict) => verdict.dataset.state);
  text = (selector = '#verdict') => this.page.$eval(selector, (element) => element.innerText);
  press = (selector) => this.page.$eval(selector, (button) => button.click());

  async settle() {
    await this.page.waitForSelector('#verdict:not([data-state="working"])');
    return this.state();
  }

  async startPicking(...names) {
    await (await this.page.$('#picker')).uploadFile(...names.map(path));
  }

  async pick(...names) {
    await this.startPicking(...names);
    return this.settle();
  }

  async drop(name, content) {
    const fire = (name, content) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([content], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    };
    await this.page.evaluate(fire, name, content);
    return this.settle();
  }

  async withControl(key) {
    await this.page.keyboard.down('Control');
    await this.page.keyboard.press(key);
    await this.page.keyboard.up('Control');
  }

  /** Through the browser's own clipboard. */
  async paste(selector, text) {
    const scrap = await this.page.evaluateHandle((text) => {
      const area = document.body.appendChild(document.createElement('textarea'));
      area.value = text;
      area.focus();
      area.select();
      return area;
    }, text);
    await this.withControl('c');
    await scrap.evaluate((area) => area.remove());
    await this.page.focus(selector);
    await this.withControl('v');
    return this.settle();
  }

  async followLink(fragment) {
    await this.page.evaluate(async (fragment) => {
      if (location.hash.slice(1) === fragment) return;
      location.hash = fragment;
      await new Promise((done) => addEventListener('hashchange', done, { once: true }));
    }, fragment);
    return this.settle();
  }

  async startAgain() {
    await this.press('#reset');
    await this.followLink('');
  }
}
