import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { BUILT_IN_DIMENSIONS, type Dimension, parseRubric } from '../../review/dimensions.js';
import type { RolePrompts } from '../../review/pin.js';
import { packagePath } from '../system/package.js';
import type { BaseFiles } from './base-files.js';

function shipped(name: string): Promise<string> {
  return readFile(packagePath('rubrics', `${name}.md`), 'utf8');
}

/** Eru's own dimensions, then the repository's. */
export async function readRubrics(files: BaseFiles): Promise<Dimension[]> {
  const builtIn = BUILT_IN_DIMENSIONS.map(async (name) => parseRubric(name, await shipped(`dimensions/${name}`), name));
  const added = await files.find(/^(?!readme\.).+\.md$/i, ['.eru/rubrics']);
  return [
    ...(await Promise.all(builtIn)),
    ...added.map(({ path, text }) => parseRubric(basename(path.toLowerCase(), '.md'), text, path)),
  ];
}

export async function readRoles(): Promise<RolePrompts> {
  return {
    reviewer: await shipped('roles/reviewer'),
    challenger: await shipped('roles/challenger'),
    judge: await shipped('roles/judge'),
    'false-alarms': await shipped('roles/false-alarms'),
  };
}
