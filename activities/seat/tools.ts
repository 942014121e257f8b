import { z } from 'zod';
import type { ToolDefinition } from '../../adapters/models/model.js';
import { unique } from '../../review/collections.js';
import { messageOf } from '../../review/errors.js';
import type { ToolCall, ToolResult } from '../../review/jobs.js';
import { DIFF_LEGEND, diffRows } from '../../review/prompts/diff.js';
import { jsonSchemaOf } from '../../review/protocol.js';
import { clip, linesOf } from '../../review/text.js';
import type { OpenReview } from '../open-review.js';

const MAX_CALLS_PER_TURN = 12;
const MAX_RESULT_LENGTH = 24_000;
const MAX_ROW_LENGTH = 500;
const MAX_MATCHES = 200;
const SEARCH_TIMEOUT_MS = 20_000;

interface Tool extends ToolDefinition {
  run(input: unknown, review: OpenReview): Promise<string[]>;
}

/** A tool's `run` returns rows of text. It reads git objects only, so no path or link leads outside the two trees. */
function tool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, review: OpenReview) => Promise<string[]>,
): Tool {
  const input = z.object(shape);
  return { name, description, schema: jsonSchemaOf(input), run: (given, review) => run(input.parse(given), review) };
}

const path = z.string().describe("From the repository's root.");
const side = z.preprocess((given) => String(given).toLowerCase(), z.enum(['head', 'base']));
const from = z.int().min(1).optional();

export const TOOLS: readonly Tool[] = [
  tool(
    'read_file',
    'Reads a file, with line numbers, at the head or at the base. Ask for everything that you need in one turn.',
    { path, side, startLine: from, endLine: from },
    async ({ path, side, startLine = 1, endLine }, review) => {
      const text = (await review.repository.read(review.pin[side], [path])).get(path);
      if (text === undefined) throw new Error(`The ${side} has no regular file ${path} of at most 8 MiB.`);
      // Masked whole, since a secret of several lines cannot be recognized in part.
      return linesOf(await review.mask(text))
        .map((line, index) => `${index + 1} ${line}`)
        .slice(startLine - 1, endLine);
    },
  ),
  tool(
    'search',
    'Finds lines that match a POSIX extended regular expression, as `git grep -E` does.',
    {
      pattern: z.string().min(1),
      side,
      paths: z.string().optional().describe('A folder, a file or a glob such as *.py.'),
    },
    async ({ pattern, side, paths }, { repository, pin }) => {
      const signal = AbortSignal.timeout(SEARCH_TIMEOUT_MS);
      const matches = await repository.search(pin[side], {
        patterns: [pattern],
        as: 'regex',
        paths: paths ? [paths] : [],
        maxPerFile: 20,
        signal,
      });
      const more =
        matches.length > MAX_MATCHES ? [`${matches.length - MAX_MATCHES} more matches. Narrow the search.`] : [];
      return [...matches.slice(0, MAX_MATCHES).map((match) => `${match.path}:${match.line}: ${match.text}`), ...more];
    },
  ),
  tool(
    'list_folder',
    'Lists the files and folders in a folder. An empty path is the root.',
    { path, side },
    async ({ path, side }, { repository, pin }) => {
      const prefix = path.replace(/^\.?\/?$|\/?$/, (end) => (end === path ? '' : '/'));
      const below = [...(await repository.tree(pin[side])).keys()].filter((file) => file.startsWith(prefix));
      return unique(below.map((file) => file.slice(prefix.length).replace(/\/.*/s, '/')));
    },
  ),
  tool(
    'file_diff',
    `Shows what the change does to one file. ${DIFF_LEGEND}`,
    { path, startRow: from },
    async ({ path, startRow = 1 }, review) => {
      const file = (await review.change()).files.find((changed) => changed.path === path);
      if (!file) throw new Error(`The change does not touch ${path}.`);
      return diffRows(file).slice(startRow - 1);
    },
  ),
  tool(
    'history',
    'Lists the latest commits, up to the head, that touched a file or a folder.',
    { path },
    async ({ path }, { repository, pin }) => {
      const format = ['--max-count=15', '--date=short', '--format=%h %ad %s%n%w(0,4,4)%b'];
      return linesOf(await repository.text(['log', ...format, pin.head, '--', `:(literal)${path}`]));
    },
  ),
];

/** A call that cannot be served gets an error that the model can act on. */
export function runTools(calls: readonly ToolCall[], review: OpenReview): Promise<ToolResult[]> {
  return Promise.all(
    calls.map(async ({ id, name, input }, index) => {
      try {
        if (index >= MAX_CALLS_PER_TURN) throw new Error(`One turn may make ${MAX_CALLS_PER_TURN} calls.`);
        const called = TOOLS.find((known) => known.name === name);
        if (!called) throw new Error(`There is no tool ${name}.`);
        const rows = await called.run(input, review);
        return { id, isError: false, text: withinLimits(linesOf(await review.mask(rows.join('\n')))) };
      } catch (error) {
        return {
          id,
          isError: true,
          text: error instanceof z.ZodError ? z.prettifyError(error) : (messageOf(error).split('\n')[0] ?? ''),
        };
      }
    }),
  );
}

function withinLimits(rows: readonly string[]): string {
  let text = '';
  for (const [index, row] of rows.entries()) {
    if (text.length > MAX_RESULT_LENGTH)
      return `${text}Cut after ${index} of ${rows.length} rows. Ask again for the rest.`;
    text += `${clip(row, MAX_ROW_LENGTH)}\n`;
  }
  return text || 'Nothing found.';
}
