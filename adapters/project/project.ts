import type { ProjectFolder } from './folder.js';

export type CheckKind = 'format' | 'lint' | 'types' | 'test';

/** What one ecosystem's tools offer in one folder. Commands are written to run in that folder. */
export interface Project {
  /** Such as "pnpm" or "Go". */
  tool: string;
  /** An image on Docker's default registry that has the tool. */
  image?: string;
  checks: Partial<Record<CheckKind, string>>;
  /** Absent when there is nothing to install. */
  dependencies?: {
    setup: string;
    areInstalled: boolean;
    /** Installs the package manager itself, where the image lacks it. */
    imageSetup?: string;
  };
  /** The kinds of check that also cover the projects of the same ecosystem in its subfolders. */
  covers?: readonly CheckKind[];
  /** Paths outside its folder whose change can break it, from the repository's root. */
  alsoWatches?: string[];
  /** What was found and left out, and why. */
  notes?: string[];
}

export interface Ecosystem {
  name: string;
  manifest: RegExp;
  /** `all` holds every folder with such a manifest, outermost first. */
  detect(folder: ProjectFolder, all: readonly ProjectFolder[]): Project;
}

export const CHECK_KINDS: readonly CheckKind[] = ['format', 'lint', 'types', 'test'];

export function isBelow(folder: ProjectFolder, outer: ProjectFolder): boolean {
  return folder !== outer && (outer.path === '.' || folder.path.startsWith(`${outer.path}/`));
}
