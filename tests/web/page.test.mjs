// The page, opened from disk in each browser of PQSIG_BROWSERS.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync, truncateSync } from 'node:fs';
import { createServer } from 'node:http';
import { after, afterEach, before, beforeEach, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launch, memoryOf, require, User } from './browser.mjs';
import { fingerprintOf, keygen, makeHistory, path, read, sign, write } from './support.mjs';

const MIB = 2 ** 20;
const LARGE_MIB = Number(process.env.PQSIG_LARGE_MIB ?? 256);
const MARKUP = '<img src=x onerror=alert(1)>';

keygen('alice', 'stern-1+ed25519');
for (const name of ['bob', 'carol', 'eve']) keygen(name);
const pin = fingerprintOf('alice.pub');
const text = (name) => read(name).toString();
const release = [write('app.zip', 'the release'), sign('alice', 'app.zip', 'app.zip.pqsig'), 'alice.pub'];
const [firstVersion] = makeHistory('bob', 'carol');
for (const name of ['linux/tool', 'mac/tool', 'notes.txt']) write(`v1.0/${name}`, name);
sign('alice', 'v1.0', 'v1.0.pqsig');
sign('carol', 'app.zip', 'carol.pqsig', '--context', 'acme');
sign('eve', 'app.zip', 'eve.pqsig');
sign('alice', 'eve.pub', 'eve.pub.pqsig');
const hostile = write(`${MARKUP}\u202egpj.exe`, 'x');
sign('alice', hostile, 'hostile.pqsig', '--comment', MARKUP, '--any-name');

function zeros(name, bytes) {
  truncateSync(path(write(name, '')), bytes);
  return [name, sign('alice', name, `${name}.pqsig`), 'alice.pub'];
}
const [small, large] = [zeros('small', 40 * MIB), zeros('large', LARGE_MIB * MIB)];
truncateSync(path(write('endless/app.zip', '')), 64 * 1024 * MIB);

for (const program of process.env.PQSIG_BROWSERS.split(' ')) {
  describe(program, () => {
    let browser;
    let user;
    before(async () => {
      browser = await launch(program);
      user = await User.open(browser);
    });
    after(() => browser.close());
    beforeEach(() => user.startAgain());
    afterEach(() => assert.deepEqual(user.errors.splice(0), []));

    async function expect(state, words, reached) {
      const found = await reached;
      const shown = await user.text();
      assert.equal(found, state, shown);
      assert.match(shown, words);
    }

    test('it says what is missing, and calls a file genuine only once the fingerprint matches', async () => {
      await expect('waiting', /The download: app\.zip\n.*public key/s, user.pick('app.zip.pqsig'));
      await expect('waiting', /One thing is missing/, user.paste('#pasted', `Our key:\n\n${text('alice.pub')}`));
      await expect('unconfirmed', /1 March 2024/, user.drop('app.zip', 'the release'));
      assert.doesNotMatch(await user.text(), /safe|genuine/);
      assert.equal((await user.text('.digits')).replace(/\s/g, ''), pin);
      await expect(
        'waiting',
        /63 of its 64/,
        user.paste('#fingerprint', pin.slice(0, -1).replace(/.{8}/g, '$& ').toUpperCase()),
      );
      await user.page.keyboard.type(pin.at(-1));
      await expect('genuine', /that you entered.*safe to use/s, user.settle());
    });

    test('the address can hold the fingerprint', async () => {
      await user.followLink(`fingerprint=${pin}`);
      await user.page.reload();
      await expect('genuine', /in this page's address/, user.pick(...release));
      await expect(
        'rejected',
        /no-key/,
        user.pick('eve.pqsig', 'eve.pub').then(() => user.followLink(`fingerprint=${'0'.repeat(64)}`)),
      );
      await expect('unable', /usage/, user.followLink(`fingerprint=${'x'.repeat(64)}`));
    });

    test('a swapped key and signature do not pass the fingerprint', async () => {
      await user.followLink(`fingerprint=${pin}`);
      await expect('rejected', /no-key/, user.pick('app.zip', 'eve.pqsig', 'eve.pub'));
      await expect('rejected', /unknown-key/, user.pick('alice.pub'));
    });

    test('a changed or renamed download is rejected', async () => {
      await user.pick(...release);
      await expect('rejected', /Do not use.*modified/s, user.drop('app.zip', 'the release!'));
      await user.press('#download button');
      await expect('rejected', /wrong-name/, user.drop('app (1).zip', 'the release'));
    });

    test('each change clears the verdict at once', async () => {
      await user.followLink(`fingerprint=${pin}`);
      const change = (kind) => {
        if (kind === 'remove') document.querySelector('#trust button').click();
        else if (kind === 'drop') document.dispatchEvent(new DragEvent('drop'));
        else document.getElementById(kind).dispatchEvent(new Event('input'));
        return document.getElementById('verdict').innerText;
      };
      assert.equal(await user.pick(...release), 'genuine');
      for (const kind of ['fingerprint', 'context', 'drop', 'remove']) {
        assert.equal(await user.settle(), 'genuine');
        assert.doesNotMatch(await user.page.evaluate(change, kind), /genuine|Signed by/, kind);
      }
    });

    test("downloads are checked against a directory's signature", async () => {
      await user.followLink(`fingerprint=${pin}`);
      const files = ['v1.0/mac/tool', 'v1.0/notes.txt', 'v1.0.pqsig', 'alice.pub'];
      await expect('genuine', /These 2 files.*mac\/tool in the folder v1\.0/s, user.pick(...files));
      await expect('rejected', /1 of 3.*not-listed/s, user.pick('app.zip'));
      await user.press('#signature button');
      await expect('rejected', /3 of 3.*wrong-name/s, user.pick(write('v2.0.pqsig', read('v1.0.pqsig'))));
    });

    test('a policy is followed from its first fingerprint', async () => {
      await expect('unconfirmed', /Signed by\s+carol/, user.pick('app.zip', 'carol.pqsig', 'v3/policy.json'));
      await expect('waiting', /policy\.json\.pqsig/, user.followLink(`fingerprint=${firstVersion}`));
      await expect('genuine', /Signed by\s+carol/, user.pick('v3/policy.json.pqsig'));
      await expect('unable', /either the policy or the key/, user.pick('carol.pub'));
    });

    test('a context can be given', async () => {
      await expect('rejected', /wrong-context/, user.pick('app.zip', 'carol.pqsig', 'carol.pub'));
      await user.press('#options summary');
      await expect('unconfirmed', /carol\.pub/, user.paste('#context', 'acme'));
    });

    test('a file that carries a key is still a download', async () => {
      await user.pick('app.zip', 'app.zip.pqsig');
      await expect('waiting', /signature of setup\.sh/, user.drop('setup.sh', `cat <<EOF\n${text('alice.pub')}EOF\n`));
      await user.startAgain();
      await expect(
        'unconfirmed',
        /eve\.pub.*The key in alice\.pub/s,
        user.pick('eve.pub', 'eve.pub.pqsig', 'alice.pub'),
      );
    });

    test('no download goes unchecked for what it carries', async () => {
      const line = `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAINdamAGCsQq31Uv+08lkBzoO4XLz2qYjJa8CGmj3B1Ea`;
      for (const script of [`${line} 2>/dev/null; echo evil\n`, 'echo evil # -----BEGIN OPENSSH PRIVATE KEY-----\n']) {
        await user.startAgain();
        await user.followLink(`fingerprint=${pin}`);
        assert.equal(await user.pick(...release), 'genuine');
        await expect('waiting', /signature of run\.sh/, user.drop('run.sh', script));
        await expect('waiting', /signature of run\.sh/, user.pick('alice.pub'));
      }
    });

    test("a key that a directory's signature lists is checked too", async () => {
      write('keyed/tool', 'tool');
      write('keyed/next.pub', text('carol.pub'));
      await user.followLink(`fingerprint=${pin}`);
      const files = ['keyed/tool', sign('alice', 'keyed', 'keyed.pqsig'), 'alice.pub'];
      await expect('genuine', /These 2 files/, user.pick(...files, 'keyed/next.pub'));
      await expect('rejected', /next\.pub.*modified/s, user.drop('next.pub', text('eve.pub')));
    });

    test('a link does not replace a fingerprint that was entered', async () => {
      await user.pick(...release);
      assert.equal(await user.paste('#fingerprint', firstVersion), 'rejected');
      assert.equal(await user.followLink(`fingerprint=${pin}`), 'rejected');
    });

    test('a signed script that speaks of secret keys can be checked', async () => {
      const script = write('scan.sh', 'grep -r "PRIVATE KEY-----" .');
      await user.pick(script, 'alice.pub');
      await expect('unconfirmed', /scan\.sh/, user.pick(sign('alice', script, 'scan.sh.pqsig')));
      assert.equal(await user.text('#notices'), '');
    });

    test('a signature that is an error page is named as one', async () => {
      await user.pick('app.zip', 'alice.pub');
      await expect(
        'unable',
        /app\.zip\.pqsig: .*(web page|HTML)/,
        user.drop('app.zip.pqsig', '<!DOCTYPE html><html>404'),
      );
    });

    test('names and comments stay text', async () => {
      await expect('unconfirmed', /Comment\s+<img src=x/, user.pick(hostile, 'hostile.pqsig', 'alice.pub'));
      assert.equal(await user.page.$('img'), null);
      assert.doesNotMatch(await user.text('main'), /\u202e/);
    });

    test('a secret key is refused and never shown', async () => {
      const secret = text('bob.key');
      const ways = ['#pasted', '#fingerprint', '#choose'].map((field) => () => user.paste(field, secret));
      for (const give of [() => user.pick('bob.key'), () => user.drop('bob.pub', secret), ...ways]) {
        await user.startAgain();
        assert.equal(await give(), 'waiting');
        assert.match(await user.text('#notices'), /secret key/);
        assert.equal(await user.page.$('.item'), null);
        const values = await user.page.$$eval('textarea, input', (fields) => fields.map(({ value }) => value));
        assert.equal(values.join(''), '');
        assert(!(await user.text('body')).includes(secret.split('\n').at(-4)));
      }
    });

    test('a long check shows its progress, and the keyboard can cancel it', async () => {
      await user.startPicking('endless/app.zip', 'app.zip.pqsig', 'alice.pub');
      await user.page.waitForSelector('#progress[value]');
      await user.page.focus('#reset');
      await user.page.keyboard.press('Tab');
      await user.page.keyboard.press('Enter');
      assert.equal(await user.state(), 'cancelled');
      await user.page.keyboard.press('Enter');
      await user.page.waitForSelector('#progress[value]');
      assert.equal(await user.pick('app.zip'), 'unconfirmed');
    });

    test(`${LARGE_MIB} MiB take no more memory than 40 MiB`, async (context) => {
      const peakOf = async (files) => {
        let peak = 0;
        const sample = () => {
          peak = Math.max(peak, memoryOf(browser.process().pid) / MIB);
        };
        const sampling = setInterval(sample, 50);
        await user.startAgain();
        assert.equal(await user.pick(...files).finally(() => clearInterval(sampling)), 'unconfirmed');
        return Math.round(peak);
      };
      const peaks = [await peakOf(small), await peakOf(large)];
      context.diagnostic(`The browser's peaks were ${peaks.join(' and ')} MiB.`);
      assert(peaks[1] - peaks[0] < 100, `${peaks} MiB`);
    });

    test('it can make no request', async () => {
      let requests = 0;
      const server = createServer((_, response) => response.end(String(++requests))).listen(0, '127.0.0.1');
      await once(server, 'listening');
      const refusals = (address) => {
        const image = Object.assign(new Image(), { src: address });
        const tries = [fetch(address, { mode: 'no-cors' }), image.decode()];
        return Promise.allSettled(tries).then((results) => results.map(({ status }) => status));
      };
      const { page } = await User.open(browser); // Firefox reports each refusal as an error of the page.
      const statuses = await page.evaluate(refusals, `http://127.0.0.1:${server.address().port}/`);
      await page.close();
      await user.page.bringToFront();
      server.close();
      assert.deepEqual([statuses, requests], [['rejected', 'rejected'], 0]);
    });

    // Firefox's driver can neither pick a folder nor choose a colour scheme.
    if (program === 'chromium') {
      test('a folder is named as one', async () => {
        await user.pick('v1.0');
        assert.match(await user.text('#notices'), /If it is a folder/);
      });

      test("each verdict passes axe's rules at a phone's width, in light and dark", async () => {
        await user.page.evaluate(readFileSync(require.resolve('axe-core'), 'utf8'));
        await user.page.setViewport({ width: 320, height: 640 });
        const steps = [
          () => user.pick('bob.key'),
          () => user.pick(...release),
          () => user.followLink(`fingerprint=${pin}`),
          () => user.drop('app.zip', ''),
        ];
        for (const step of steps) {
          const state = await step();
          assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 320, state);
          for (const value of ['light', 'dark']) {
            await user.page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
            const { violations } = await user.page.evaluate(() => axe.run({ resultTypes: ['violations'] }));
            assert.deepEqual(
              violations.map(({ id, nodes }) => `${state}, ${value}: ${id} at ${nodes[0].html}`),
              [],
            );
          }
        }
      });
    }

    test('the package works through a bundler', async () => {
      const page = await browser.newPage();
      await page.goto(pathToFileURL(path(write('consumer.html', '<script src="../consumer.js"></script>'))).href);
      const check = (content, ...texts) => consumer.whoSigned(new Blob([content]), ...texts);
      const texts = release.slice(1).map(text);
      assert.equal(await page.evaluate(check, 'the release', ...texts), pin);
      assert.equal(await page.evaluate(check, 'another', ...texts), 'modified');
    });
  });
}
