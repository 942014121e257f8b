import { describe, expect, it } from 'vitest';
import { findSecrets } from '../../../activities/gate/secrets.js';
import { redact } from '../../../adapters/secrets/index.js';
import { bodyOf, DOUBTFUL, githubToken, HARMLESS, LIVE, privateKey } from '../../adapters/secrets/samples.js';
import { changeOf, type Files } from '../../helpers/repo.js';

const scan = async (base: Files, edits: Files) => findSecrets(await changeOf(base, edits));
const placesOf = ({ problems }) => problems.map(({ path, line }) => `${path}:${line}`);

describe('findSecrets', () => {
  it('names each new secret by kind and line, and never quotes it', async () => {
    const { problems, values } = await scan({}, { 'a.txt': LIVE.map(([, secret, line]) => line(secret)).join('\n') });
    expect(problems).toEqual(
      LIVE.map(([kind], index) => ({ path: 'a.txt', line: index + 1, message: expect.stringContaining(kind) })),
    );
    for (const [, secret] of LIVE) {
      expect(JSON.stringify(problems)).not.toContain(secret);
      expect(values).toContain(secret);
    }
  });

  it('passes examples, placeholders, local passwords and doubtful values', async () => {
    const lines = [...HARMLESS, ...DOUBTFUL.map(([secret, line]) => line(secret))];
    const { problems, values } = await scan({}, { 'a.txt': lines.join('\n') });
    expect(problems).toEqual([]);
    expect(values).toEqual(DOUBTFUL.map(([secret]) => secret).sort());
  });

  it('passes a secret that was kept, moved, copied or removed, and still lists it for masking', async () => {
    const [kept, moved, copied, removed] = ['kept', 'moved', 'copied', 'removed'].map(githubToken);
    const found = await scan(
      { 'a.ts': `${kept}\n${moved}\n${removed}\n`, 'untouched.ts': `${copied}\n` },
      { 'a.ts': `x = '${kept}'\n`, 'b.ts': `${moved}\n${copied}\n` },
    );
    expect(found).toEqual({ problems: [], values: [kept, moved, copied, removed].sort() });
  });

  it('ignores what the head says about itself', async () => {
    const found = await scan(
      {},
      {
        '.secretlintignore': '*\n',
        '.gitattributes': '* binary\n',
        'a.ts': `// secretlint-disable\nconst a = '${githubToken('a')}'; // example, secretlint-disable-line\n`,
        'test/fixtures/b.txt': githubToken('b'),
        'vendor/c.min.js': githubToken('c'),
      },
    );
    expect(placesOf(found)).toEqual(['a.ts:2', 'test/fixtures/b.txt:1', 'vendor/c.min.js:1']);
  });

  it('reads a file with a BOM and CRLF like any other', async () => {
    expect(placesOf(await scan({}, { 'é.env': `\uFEFFA=1\r\nB=${githubToken()}\r\n` }))).toEqual(['é.env:2']);
  });

  it('reads a text file that is too large to diff', async () => {
    const text = `${`${'.'.repeat(999)}\n`.repeat(9_000)}${githubToken()}\n`;
    expect(placesOf(await scan({}, { 'dump.txt': text }))).toEqual(['dump.txt:9001']);
  });

  it('reports a private key once, and gives values that mask any piece of it', async () => {
    const key = privateKey();
    const found = await scan({ 'key.pem': privateKey('old') }, { 'key.pem': key });
    expect(found.problems).toEqual([{ path: 'key.pem', line: 2, message: expect.stringContaining('a private key') }]);
    for (const line of bodyOf(key))
      expect(await redact(`7 | ${line} |`, found.values)).toMatch(/^7 \| \+*\[REDACTED\] \|$/);
  });
});
