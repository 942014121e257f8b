import type { BuiltInCheck } from '../../review/checks.js';
import { editedCheckInputs } from '../../review/facts/check-inputs.js';
import { droppedLines } from '../../review/facts/dropped-lines.js';
import type { Facts } from '../../review/facts/facts.js';
import { editedRules, fileFact } from '../../review/facts/files.js';
import type { Found } from '../../review/gate.js';
import type { OpenReview } from '../open-review.js';
import { inspectCode } from './code/index.js';
import { findConflictMarkers } from './conflict-markers.js';
import { inspectMigrations } from './migrations.js';
import { gatherProjectFacts } from './project-facts.js';

interface Examination {
  facts: Facts;
  found: Record<BuiltInCheck, Found>;
}

/** All that can be told about the change from git objects alone. */
export function examine(review: OpenReview): Promise<Examination> {
  return review.once('examination', async () => review.maskAll(await examineAfresh(review)));
}

async function examineAfresh(review: OpenReview): Promise<Examination> {
  const { policy, codeOwners } = review.pin;
  const change = await review.change();
  const [code, { problems, notRun, ...data }, project, secrets] = await Promise.all([
    inspectCode(change, policy),
    inspectMigrations(change, policy),
    gatherProjectFacts(change, codeOwners),
    review.secrets(),
  ]);
  const { files } = change;
  return {
    facts: {
      files: files.map(fileFact),
      droppedLines: droppedLines(files),
      editedRules: editedRules(files),
      editedCheckInputs: editedCheckInputs(files, policy),
      ...code.facts,
      ...data,
      ...project,
    },
    found: {
      migrations: { problems, notRun },
      complexity: { problems: code.complexity },
      secrets: { problems: secrets.problems },
      'conflict-markers': { problems: findConflictMarkers(change) },
    },
  };
}
