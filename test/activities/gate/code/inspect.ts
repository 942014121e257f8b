import { inspectCode } from '../../../../activities/gate/code/index.js';
import { policySchema } from '../../../../review/settings/schema.js';
import { changeOf, type Files } from '../../../helpers/repo.js';

export async function inspect(base: Files, edits: Files, settings = {}) {
  const { facts, complexity } = await inspectCode(await changeOf(base, edits), policySchema.parse(settings));
  return { ...facts, complexity };
}

/** The edits that replace a text wherever the files hold it. */
export function replacing(files: Record<string, string>, from: string | RegExp, to: string) {
  const edited = Object.entries(files).map(([path, text]) => [path, text.replace(from, to)] as const);
  return Object.fromEntries(edited.filter(([path, text]) => text !== files[path]));
}

/** The places of the lines that end in a comment with this mark. */
export function marked(files: Record<string, string>, mark: string) {
  return Object.entries(files)
    .flatMap(([path, text]) =>
      text.split('\n').flatMap((line, at) => (line.endsWith(` ${mark}`) ? `${path}:${at + 1}` : [])),
    )
    .sort();
}

export function places(fact?: { references: { path: string; line: number }[] }) {
  return fact?.references.map(({ path, line }) => `${path}:${line}`).sort();
}
