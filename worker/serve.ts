import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@temporalio/client';
import { createChangeActivities } from '../activities/change/index.js';
import { OpenReviews } from '../activities/open-reviews.js';
import { createSupervisorActivities } from '../activities/supervisor/index.js';
import type { Operator } from '../adapters/settings/operator.js';
import { supervisorName, WatchRecords } from '../adapters/store/supervisor.js';
import { sweepScratch } from '../adapters/system/scratch.js';
import { ChangeClient } from '../client/changes.js';
import { digest } from '../review/digest.js';
import { EruError } from '../review/errors.js';
import type { ServeSettings } from '../review/settings/serve.js';
import { statusLogger } from '../review/supervisor/news.js';
import type { supervisor } from '../workflows/supervisor.js';
import { lookNowSignal, type Orders, ordersSignal } from '../workflows/supervisor-contract.js';
import { connectTemporal, type Temporal } from './connect.js';
import { SupervisedChanges } from './serve-changes.js';
import { refundAttempts, retryLostSteps } from './serve-handover.js';
import type { Setup } from './serve-setup.js';
import { createWorker } from './worker.js';

/** Has a repository, given as `owner/name`, looked at before its next poll. One that is not watched is ignored. */
export type LookNow = (repository: string) => void;

export interface ServeOptions {
  log(line: string): void;
  /** Starts whatever hears of news sooner than polling does, and returns how to stop it. */
  listen(lookNow: LookNow): Promise<(() => void) | undefined>;
  /** Stops the work. The next call resumes it. */
  signal: AbortSignal;
}

/** Runs the supervisor and its worker until stopped. The caller must see to it that no other process does. */
export async function supervise(operator: Operator, setup: Setup, options: ServeOptions): Promise<void> {
  await sweepScratch(operator.home);
  const name = await supervisorName(operator.store);
  const temporal = await connectTemporal(operator, options.log);
  const reviews = new OpenReviews(operator);
  let stopListening: (() => void) | undefined;
  try {
    stopListening = await options.listen(lookNowOf(temporal.client, name, setup.settings));
    await work({ operator, setup, temporal, reviews, name }, options);
    await refundAttempts(temporal.client, name);
  } finally {
    stopListening?.();
    await Promise.all([reviews.closeAll(), temporal.close()]);
  }
}

interface Post {
  operator: Operator;
  setup: Setup;
  temporal: Temporal;
  reviews: OpenReviews;
  /** Of both the workflow and its task queue. */
  name: string;
}

async function work({ operator, setup, temporal, reviews, name }: Post, { log, signal }: ServeOptions): Promise<void> {
  const { store } = operator;
  const { client, connection } = temporal;
  const { settings, models, origin } = setup;
  const records = new WatchRecords(store, origin);
  const changes = new SupervisedChanges(new ChangeClient(client, name, store), name, settings);

  // All this comes before the worker, so that nothing moves under the settings of an earlier start.
  await changes.takeOver(records);
  await giveOrders(client, name, settings);
  await retryLostSteps(client, name);

  const terms = { digest: digest(operator.settings.value), shadow: settings.shadow };
  const activities = {
    ...createChangeActivities(operator, statusLogger(log)),
    ...createSupervisorActivities({ ...setup, terms, store, records, changes, log }),
  };
  const { namespace } = client.options;
  const worker = await createWorker({ connection, namespace, taskQueue: name, reviews, models, activities });
  await worker.runUntil(() => untilStopped(changes, name, settings, signal));
}

async function giveOrders(client: Client, name: string, settings: ServeSettings): Promise<void> {
  const { repositories, pollSeconds, maxReviews, dailyCapUsd } = settings;
  const orders = { repositories, pollSeconds, maxReviews, dailyCapUsd };
  await client.workflow.signalWithStart<typeof supervisor, [Orders]>('supervisor', {
    workflowId: name,
    taskQueue: name,
    args: [{ orders }],
    signal: ordersSignal,
    signalArgs: [orders],
  });
}

/** Without its workflow this process would only seem to be watching. A server that does not answer is waited for. */
async function untilStopped(
  changes: SupervisedChanges,
  name: string,
  { pollSeconds }: ServeSettings,
  signal: AbortSignal,
): Promise<void> {
  while (await sleep(pollSeconds * 1000, true, { signal }).catch(() => false)) {
    if (await changes.isRunning(name).catch(() => true)) continue;
    throw new EruError('temporal', `The workflow ${name} was ended.`, 'Run `eru serve` again: finished work is kept.');
  }
}

function lookNowOf(client: Client, name: string, { repositories }: ServeSettings): LookNow {
  return (named) => {
    const repository = named.toLowerCase();
    if (!repositories.includes(repository)) return;
    // If the signal is lost, the next poll makes up for it.
    client.workflow
      .getHandle(name)
      .signal(lookNowSignal, repository)
      .catch(() => {});
  };
}
