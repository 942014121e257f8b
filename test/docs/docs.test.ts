import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../cli/program.js';
import { wontFixFileSchema } from '../../review/rounds/wont-fix.js';
import { keysOf } from '../../review/settings/keys.js';
import { parseSettings } from '../../review/settings/parse.js';
import { policySchema, settingsSchema } from '../../review/settings/schema.js';

const PAGES = ['README.md', ...readdirSync('docs').map((name) => `docs/${name}`)];
const read = (page) => readFileSync(page, 'utf8');

function keyTable(keys) {
  // Both tiers take the same keys.
  const rows = keys
    .filter(({ parent }) => !/^(models\.balanced|routing\.(medium|high))/.test(parent))
    .map(({ path, schema }) => {
      expect(schema.description, path).toBeDefined();
      const values = schema.enum ?? (schema.const ? [schema.const] : []);
      const choice = values.length > 0 ? ` (${values.map((value) => `\`${value}\``).join(', ')})` : '';
      const preset = JSON.stringify(schema.default ?? {});
      return `| \`${path.replace('.frontier.', '.*.').replace('.low.', '.*.')}\`${choice} | ${preset === '{}' ? '' : `\`${preset}\``} | ${schema.description} |`;
    });
  return ['| Key | Default | Meaning |', '|---|---|---|', ...rows].join('\n');
}

test('the settings page lists every key of the schema', async () => {
  const [written] = /^[\s\S]*-->\n/.exec(read('docs/settings.md'));
  const operatorOnly = keysOf(settingsSchema).filter(({ path }) => !(/^\w+/.exec(path)[0] in policySchema.shape));
  const page = `${written}\n## Keys for either file\n\n${keyTable(keysOf(policySchema))}\n\n## Keys for the operator alone\n\n${keyTable(operatorOnly)}\n`;
  await expect(page).toMatchFileSnapshot('../../docs/settings.md');
});

test('the commands page names every command and flag', () => {
  const program = createProgram(() => {});
  const page = read('docs/commands.md');
  const flags = [program, ...program.commands].flatMap(({ options }) => options.map(({ long }) => long));
  const names = [...program.commands.map((command) => `eru ${command.name()}`), ...flags];
  expect(names.filter((name) => !page.includes(`\`${name}`))).toEqual([]);
});

describe.each(PAGES)('%s', (page) => {
  test('has links that lead somewhere, and settings that parse', () => {
    const text = read(page);
    const links = [...text.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]+))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      const headings = () =>
        read(target)
          .match(/^#+ .*/gm)
          .map((line) =>
            line
              .toLowerCase()
              .replace(/^#+ |[^\w -]/g, '')
              .replaceAll(' ', '-'),
          );
      return !existsSync(target) || (anchor && !headings().includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
    for (const [, yaml] of text.matchAll(/```yml\n([\s\S]*?)```/g)) parseSettings(wontFixFileSchema, yaml, page);
    for (const [, yaml] of text.matchAll(/```yaml\n([\s\S]*?)```/g))
      parseSettings(yaml.startsWith('# .eru.yml') ? policySchema : settingsSchema, yaml, page);
  });
});
