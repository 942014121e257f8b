import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { lookNowSignal, type Orders, ordersSignal, type SupervisorInput } from './supervisor-contract.js';
import { SlotDesk } from './supervisor-slots.js';
import { attempt, chores } from './supervisor-steps.js';

/** A run's history is cut at about this length, which leaves room for several looks at every repository. */
const HISTORY_EVENTS = { least: 500, perRepository: 50 };

/** Watches repositories and hands out slots, for good. The orders of a run never change: new ones begin a new run. */
export async function supervisor({ orders, book }: SupervisorInput): Promise<void> {
  const desk = new SlotDesk(orders, book);
  const due = new Set<string>();
  let newOrders: Orders | undefined;
  setHandler(lookNowSignal, (repository) => void due.add(repository));
  setHandler(ordersSignal, (given) => {
    newOrders = given;
  });
  const maxEvents = HISTORY_EVENTS.least + HISTORY_EVENTS.perRepository * orders.repositories.length;
  const isRunOver = (): boolean => newOrders !== undefined || workflowInfo().historyLength > maxEvents;

  // A look can be cut off anywhere, so only the desk has to finish what it began.
  await Promise.race([
    desk.serveUntil(isRunOver),
    desk.patrol(orders.pollSeconds),
    ...orders.repositories.map((repository) => watch(repository, due, orders.pollSeconds)),
  ]);
  await continueAsNew<typeof supervisor>({ orders: newOrders ?? orders, book: desk.book });
}

/** Each repository keeps its own pace, so that a slow or failing one holds up no other. */
async function watch(repository: string, due: Set<string>, pollSeconds: number): Promise<never> {
  for (;;) {
    due.delete(repository);
    await attempt(chores.look.executeWithOptions({ summary: repository }, [{ repository }]));
    await condition(() => due.has(repository), pollSeconds * 1000);
  }
}
