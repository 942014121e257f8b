import { join } from 'node:path';
import type { BaseOpinion } from '../../review/facts/set-aside.js';
import { withScratch } from '../system/scratch.js';
import { nulFields } from './git.js';
import type { Repository } from './repository.js';

/** Which `paths` the `.gitattributes` files of `commit` mark, or clear, as generated or vendored. */
export async function linguistAttributes(
  repository: Repository,
  commit: string,
  paths: readonly string[],
  home: string,
): Promise<Map<string, BaseOpinion>> {
  const opinions = new Map<string, BaseOpinion>();
  const attributeFiles = [...(await repository.tree(commit)).values()].filter((entry) =>
    /(^|\/)\.gitattributes$/.test(entry.path),
  );
  if (attributeFiles.length === 0) return opinions;

  const fields = await withScratch(home, async (folder) => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    const entries = attributeFiles.map(({ mode, objectId, path }) => `${mode} ${objectId}\t${path}\0`).join('');
    await repository.bytes(['update-index', '-z', '--index-info'], { env, input: entries });
    const query = ['check-attr', '--cached', '--stdin', '-z', 'linguist-generated', 'linguist-vendored'];
    return nulFields(await repository.text(query, { env, input: paths.map((path) => `${path}\0`).join('') }));
  });
  for (let at = 0; at < fields.length; at += 6) {
    opinions.set(fields[at] ?? '', { generated: asBoolean(fields[at + 2]), vendored: asBoolean(fields[at + 5]) });
  }
  return opinions;
}

function asBoolean(value: string | undefined): boolean | undefined {
  return value === 'unspecified' ? undefined : value === 'set' || value === 'true';
}
