import type { FileDiff } from '../diff.js';
import type { Dimension } from '../dimensions.js';
import type { Gate } from '../gate.js';
import type { Briefing, Job } from '../jobs.js';
import { isProse, isTest } from '../paths.js';
import type { Pin } from '../pin.js';
import { fenced, linesOf } from '../text.js';
import { background, bullets, joinSections, section } from './context.js';
import { DIFF_LEGEND, type DiffPart } from './diff.js';

/** Seats of one dimension walk the change in different orders, so that they tire of different things. */
const ROUTES = [
  'Go through the diff hunk by hunk, from the first to the last.',
  'Start from the callers and users of what changed, and work inwards to the diff.',
  'Start from the tests and from what was removed, then read the diff from the last hunk to the first.',
];

/** Nearly every reviewer would open the changed files, and a cached prompt is cheaper than a turn. */
const BODIES_LENGTH = 48_000;

export interface Material {
  files: readonly FileDiff[];
  /** The text of each changed file at the head. */
  bodies: ReadonlyMap<string, string>;
}

interface Panel {
  dimensions: readonly Dimension[];
  width: number;
  parts: readonly DiffPart[];
  riskReasons: readonly string[];
}

/** Every seat reads every part of the diff, so a hunk goes unread only where a job is a named gap. */
export function briefReviewers(pin: Pin, gate: Gate, material: Material, panel: Panel): Briefing {
  const { dimensions, width, parts } = panel;
  const shared = joinSections(background(pin, gate), section('What sets its risk', bullets(panel.riskReasons)));
  const contexts = parts.map((part, index) =>
    parts.length === 1
      ? joinSections(shared, section('Diff', DIFF_LEGEND, part.text), wholeFiles(material))
      : joinSections(
          shared,
          section(`Diff, part ${index + 1} of ${parts.length}`, OTHER_PARTS, DIFF_LEGEND, part.text),
        ),
  );
  const seats = Array.from({ length: width }, (_, index) => index + 1);
  const jobs = parts.flatMap((_, part) =>
    dimensions.flatMap((dimension) => seats.map((seat) => reviewerJob(dimension, seat, part, parts.length))),
  );
  return { instructions: joinSections(pin.roles.reviewer, pin.roles['false-alarms']), contexts, docket: [], jobs };
}

const OTHER_PARTS =
  'Other reviewers have the other parts. Report on this one, and look at the rest only to understand it.';

function reviewerJob({ name, tier, rubric }: Dimension, seat: number, part: number, partCount: number): Job {
  return {
    key: `reviewer-${name}-${seat}-${part + 1}`,
    label: `${name} seat ${seat}${partCount > 1 ? `, part ${part + 1}` : ''}`,
    role: 'reviewer',
    tier,
    dimension: name,
    seat,
    context: part,
    task: section(`Your question: ${name}`, rubric, ROUTES[(seat - 1) % ROUTES.length] ?? ''),
  };
}

/** The edited files at the head, source before tests and short before long, as far as they fit. */
function wholeFiles({ files, bodies }: Material): string {
  const edited = files
    .filter((file) => !file.setAside && file.status !== 'added' && file.hunks.length > 0 && !isProse(file.path))
    .map(({ path, hunks }) => ({ path, hunks, lines: linesOf(bodies.get(path) ?? '') }))
    .filter(({ hunks, lines }) => hunks.flatMap((hunk) => hunk.lines.filter((line) => line.head)).length < lines.length)
    .map(({ path, lines }) => ({ path, text: `## ${path}\n${fenced(numbered(lines))}` }))
    .sort((a, b) => Number(isTest(a.path)) - Number(isTest(b.path)) || a.text.length - b.text.length);
  const shown: string[] = [];
  let room = BODIES_LENGTH;
  for (const { text } of edited) {
    if (text.length > room) continue;
    shown.push(text);
    room -= text.length;
  }
  return section('Edited files in full, at the head', ...shown);
}

function numbered(lines: readonly string[]): string {
  return lines.map((line, index) => `${index + 1} ${line}`).join('\n');
}
