import { distance } from 'fastest-levenshtein';
import { type Document, isMap, isNode, isScalar, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { EruError, messageOf } from '../errors.js';
import { mapLeaves } from '../json.js';
import { withLineFeeds } from '../text.js';
import { keysOf, type SettingKey } from './keys.js';
import { policySchema, settingsSchema } from './schema.js';

export interface SettingsFile<Value> {
  /** With defaults filled in. */
  value: Value;
  /** The top-level keys that the file itself sets. */
  given: string[];
}

interface Problem {
  offset: number;
  text: string;
}

/** Parses YAML against a schema, and reports every problem at once, each with its file and line. */
export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  text: string,
  file: string,
): SettingsFile<z.output<Schema>> {
  const lineCounter = new LineCounter();
  const document = parseDocument(withLineFeeds(text), { lineCounter, prettyErrors: false, merge: true });
  const refuse = (problems: Problem[]): never => {
    const rows = problems
      .toSorted((a, b) => a.offset - b.offset)
      .map((problem) => `  ${file}:${lineCounter.linePos(problem.offset).line}: ${problem.text}`);
    const remedy = 'Correct the file and run again. docs/settings.md lists every key.';
    throw new EruError('bad-settings', `Bad settings:\n${rows.join('\n')}`, remedy);
  };
  if (document.errors.length > 0)
    refuse(document.errors.map((error) => ({ offset: error.pos[0], text: error.message })));

  let data: unknown;
  try {
    // A key whose items are all commented out reads as null, and means the same as no key.
    data = mapLeaves(document.toJS(), (leaf) => leaf ?? undefined) ?? {};
  } catch (error) {
    refuse([{ offset: 0, text: messageOf(error) }]);
  }
  const result = schema.safeParse(data);
  if (result.success) return { value: result.data, given: Object.keys(data as object) };
  return refuse(result.error.issues.flatMap((issue) => problemsOf(issue, document, schema)));
}

function problemsOf(issue: z.core.$ZodIssue, document: Document, schema: z.ZodType): Problem[] {
  const place = issue.path.map((step) => (typeof step === 'number' ? '[]' : `.${String(step)}`)).join('');
  const parent = place.replace(/^\./, '');
  if (issue.code === 'unrecognized_keys') {
    return issue.keys.map((key) => ({
      offset: offsetOf(document, [...issue.path, key]),
      text: `unknown key "${key}"${parent && ` under ${parent}`}. ${adviceOn(key, parent, schema)}`,
    }));
  }
  const message = /received undefined$/.test(issue.message)
    ? 'is missing'
    : issue.message.replace('Invalid input: ', '');
  return [{ offset: offsetOf(document, issue.path), text: parent ? `${parent}: ${message}` : message }];
}

function adviceOn(key: string, parent: string, schema: z.ZodType): string {
  if (schema === policySchema && !parent && key in settingsSchema.shape) {
    return "Only the operator's settings (--config, or eru/config.yml in your config folder) may hold it.";
  }
  const keys = keysOf(schema);
  const gapTo = (other: SettingKey): number => distance(key.toLowerCase(), other.name.toLowerCase());
  const elsewhere = keys.find((other) => other.name === key && other.parent !== parent);
  if (elsewhere) return `It belongs ${elsewhere.parent ? `at ${elsewhere.path}` : 'at the top level'}.`;
  const siblings = keys.filter((other) => other.parent === parent && other.name !== key);
  const nearest =
    siblings.find((other) => other.name.startsWith(key)) ?? siblings.toSorted((a, b) => gapTo(a) - gapTo(b))[0];
  return nearest ? `The nearest valid key is "${nearest.name}".` : 'Remove it.';
}

/** Where the key at `path` stands, or else the nearest thing that holds it. */
function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  if (path.length === 0) return 0;
  const holder = document.getIn(path.slice(0, -1), true);
  const node = isMap(holder)
    ? holder.items.find((pair) => isScalar(pair.key) && String(pair.key.value) === path.at(-1))?.key
    : document.getIn(path, true);
  return (isNode(node) ? node.range?.[0] : undefined) ?? offsetOf(document, path.slice(0, -1));
}
