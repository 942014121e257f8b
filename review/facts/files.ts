import { changedLines, type FileDiff, type FileStatus, type SetAsideReason } from '../diff.js';

export interface FileFact {
  path: string;
  status: FileStatus;
  oldPath?: string;
  added: number;
  removed: number;
  setAside?: SetAsideReason;
}

export function fileFact(file: FileDiff): FileFact {
  const { path, status, oldPath, setAside } = file;
  const added = changedLines(file, 'added').length;
  const removed = changedLines(file, 'removed').length;
  return { path, status, oldPath, added, removed, setAside };
}

/** "src/b.ts (renamed from src/a.ts, +3 -1)" */
export function describeFile({ path, status, oldPath, added, removed, setAside }: FileFact): string {
  const detail = setAside ? `set aside: ${setAside}` : `+${added} -${removed}`;
  return `${path} (${status}${oldPath ? ` from ${oldPath}` : ''}, ${detail})`;
}

const RULE_FILE =
  /(^|\/)(review|claude|agents)\.md$|^\.eru\.ya?ml$|^\.eru\/rubrics\/|^(\.github\/|docs\/)?CODEOWNERS$/i;

export function editedRules(files: readonly FileDiff[]): string[] {
  return files.flatMap((file) => [file.oldPath ?? [], file.path].flat()).filter((path) => RULE_FILE.test(path));
}
