import { describeFile, type FileFact } from '../../review/facts/files.js';
import { capped, plural } from '../../review/text.js';
import type { Page } from './page.js';

const SHOWN_FILES = 60;

export function writeFiles(page: Page, files: readonly FileFact[]): void {
  const list = (title: string, own: readonly FileFact[]): void =>
    void page.list(`${title}: ${plural(own.length, 'file')}`, capped(own.map(describeFile), SHOWN_FILES));
  list(
    'To review',
    files.filter((file) => !file.setAside),
  );
  list(
    'Set aside',
    files.filter((file) => file.setAside),
  );
}
