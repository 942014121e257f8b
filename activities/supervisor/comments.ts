import { tolerate } from '../../adapters/github/failures.js';
import type { Pull, PullComment } from '../../adapters/github/index.js';
import type { PullRef } from '../../review/change.js';
import {
  COMMAND_USAGE,
  type Command,
  commandLines,
  parseCommand,
  refusalOf,
} from '../../review/supervisor/commands.js';
import { clip } from '../../review/text.js';
import type { Claims, Signal } from './claims.js';
import type { Change, SupervisorParts } from './parts.js';

/** So that one comment cannot flood the log. */
const MAX_COMMANDS = 20;
const NO_LOOK_UP = "GitHub does not let Eru's token look up permissions there";

/** Obeys the commands in one comment. After a crash it may do so again, which every signal is safe against. */
export class CommentReader {
  constructor(
    private readonly parts: SupervisorParts,
    private readonly claims: Claims,
  ) {}

  /** Says what became of each command. */
  async read(comment: PullComment, ref: PullRef): Promise<string[]> {
    const lines = commandLines(comment.body);
    if (lines.length === 0) return [];
    const refused = (reason: string): string[] => [`refused a comment by ${comment.author}: ${reason}.`];
    if (lines.length > MAX_COMMANDS) return refused(`it holds more than ${MAX_COMMANDS} commands`);
    const { github } = this.parts;
    const pull = await github.pull(ref).catch(tolerate('not-found'));
    if (pull?.state !== 'open') return refused('the pull request is closed');
    const canWrite = await github.canWrite(ref, comment.author).catch(tolerate('forbidden'));
    const results = canWrite === undefined ? [`takes ${comment.author} for a reader: ${NO_LOOK_UP}.`] : [];
    for (const line of lines) {
      const reason = await this.obey(parseCommand(line), comment, pull, canWrite ?? false);
      const subject = `"${clip(line, 80)}" from ${comment.author}`;
      results.push(reason ? `refused ${subject}: ${reason}.` : `accepted ${subject}.`);
    }
    return results;
  }

  /** Returns the reason if it refuses. */
  private async obey(
    command: Command | undefined,
    comment: PullComment,
    pull: Pull,
    canWrite: boolean,
  ): Promise<string | undefined> {
    if (!command) return COMMAND_USAGE;
    const { author } = comment;
    const claim = this.claims.on(pull);
    const refusal = refusalOf(command, { canWrite, isAuthor: author === pull.author, isFollowed: claim !== undefined });
    if (refusal) return refusal;
    const signal: Signal = (change) => send(command, comment, change);
    await (claim ? signal(this.parts.changes.of(claim)) : this.claims.take(pull, `${author} asked`, signal, author));
    return undefined;
  }
}

function send(command: Command, { id, author }: PullComment, change: Change): Promise<void> {
  switch (command.name) {
    case 'rerun':
      return change.rerunRepros();
    case 'review':
      return change.reviewAgain(`comment-${id}`);
    case 'wontfix':
      return change.wontFix({ id: command.id, reason: command.reason, by: author });
    case 'approve-spend':
      return change.approveSpend();
  }
}
