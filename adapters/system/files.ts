import { readFile } from 'node:fs/promises';
import { EruError, messageOf } from '../../review/errors.js';
import { hasCode } from './run.js';

/** The text of a file that the user named with `flag`. */
export async function readNamedFile(path: string, flag: string): Promise<string> {
  try {
    return new TextDecoder().decode(await readFile(path));
  } catch (error) {
    const cause = hasCode(error, 'ENOENT') ? 'there is no such file' : messageOf(error);
    throw new EruError('bad-usage', `Cannot read ${path}: ${cause}.`, `Give ${flag} the path of a readable file.`);
  }
}

export async function readIfPresent(path: string): Promise<string | undefined> {
  try {
    return await readFile(path, 'utf8');
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined;
    throw error;
  }
}
