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
