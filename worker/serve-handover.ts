// How one `eru serve` leaves its steps to the next. It only saves time or a retry, so a step may be missed.
import { ApplicationFailure, type Client } from '@temporalio/client';

/** Temporal's number for that state of an activity. */
const STARTED = 2;

interface PendingStep {
  workflowId: string;
  runId: string;
  activityId: string;
  isStarted: boolean;
  attempt: number;
}

/** Whoever holds the lock knows that a started step has lost its worker, and need not wait for its heartbeat to lapse. */
export function retryLostSteps(client: Client, taskQueue: string): Promise<void> {
  const failure = ApplicationFailure.retryable('Its worker was killed.');
  return forEachPendingStep(client, taskQueue, (step) => step.isStarted && client.activity.fail(step, failure));
}

/** Temporal counts a step that a shutdown cut off as a failed attempt. */
export function refundAttempts(client: Client, taskQueue: string): Promise<void> {
  const { namespace } = client.options;
  return forEachPendingStep(
    client,
    taskQueue,
    ({ workflowId, runId, activityId, attempt }) =>
      attempt > 1 &&
      client.workflowService.resetActivity({ namespace, execution: { workflowId, runId }, id: activityId }),
  );
}

async function forEachPendingStep(
  client: Client,
  taskQueue: string,
  act: (step: PendingStep) => unknown,
): Promise<void> {
  const visit = async (workflowId: string): Promise<unknown> => {
    const { runId, raw } = await client.workflow.getHandle(workflowId).describe();
    const acts = raw.pendingActivities?.map(({ activityId, state, attempt }) =>
      act({ workflowId, runId, activityId: `${activityId}`, isStarted: state === STARTED, attempt: attempt ?? 1 }),
    );
    return Promise.allSettled(acts ?? []);
  };
  const workflowIds = new Set<string>();
  const query = `TaskQueue = "${taskQueue}" AND ExecutionStatus = "Running"`;
  for await (const { workflowId } of client.workflow.list({ query })) workflowIds.add(workflowId);
  await Promise.allSettled([...workflowIds].map(visit));
}
