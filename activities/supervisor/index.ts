import { Context } from '@temporalio/activity';
import { describeSlotNews } from '../../review/supervisor/news.js';
import type { SlotNews } from '../../review/supervisor/slots.js';
import { asActivity } from '../as-activity.js';
import type { SupervisorParts } from './parts.js';
import { Watch } from './watch.js';

export interface SupervisorActivities {
  look(input: { repository: string }): Promise<void>;
  /** Those of these workflows that no longer run. */
  findGone(workflowIds: string[]): Promise<string[]>;
  announce(news: SlotNews[]): Promise<void>;
}

export function createSupervisorActivities(parts: SupervisorParts): SupervisorActivities {
  const { settings, changes, log } = parts;
  const watches = new Map(settings.repositories.map((repository) => [repository, new Watch(parts, repository)]));
  return {
    // A look that was ordered before a restart may name a repository that is no longer watched.
    // And one that is waiting out a rate limit must not hold up a shutdown.
    look: ({ repository }) =>
      asActivity(() => Promise.race([watches.get(repository)?.look(), Context.current().cancelled])),
    findGone: async (workflowIds) => {
      const areRunning = await Promise.all(workflowIds.map((id) => changes.isRunning(id)));
      return workflowIds.filter((_, index) => !areRunning[index]);
    },
    announce: async (news) => {
      for (const item of news) log(`${changes.nameOf(item.workflowId)} ${describeSlotNews(item, settings)}`);
    },
  };
}
