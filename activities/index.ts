import type { Models } from '../adapters/models/index.js';
import type {
  GateSummary,
  JobOrder,
  JobResult,
  PinSummary,
  PlanSummary,
  Proceedings,
  TallySummary,
  Ticket,
  VerdictSummary,
} from '../review/steps.js';
import { asActivity } from './as-activity.js';
import { passGate } from './gate/index.js';
import { callJudge } from './hearing.js';
import type { OpenReview } from './open-review.js';
import type { OpenReviews } from './open-reviews.js';
import { openPin } from './pin.js';
import { makePlan } from './plan.js';
import { runJob } from './seat/index.js';
import { takeTally } from './tally.js';
import { giveVerdict } from './verdict.js';

type Step<Input, Output> = (input: Input & { id: string }) => Promise<Output>;

export interface Activities {
  pin: Step<unknown, PinSummary>;
  gate: Step<unknown, GateSummary>;
  plan: Step<{ ceilingUsd: number }, PlanSummary>;
  reviewer: Step<JobOrder, JobResult>;
  tally: Step<{ briefing?: string }, TallySummary>;
  challenger: Step<JobOrder, JobResult>;
  briefJudge: Step<{ challengers: string[] }, Ticket[]>;
  judge: Step<JobOrder, JobResult>;
  verdict: Step<Proceedings, VerdictSummary>;
}

export function createActivities(reviews: OpenReviews, models: Models | undefined): Activities {
  function step<Input, Output>(
    work: (review: OpenReview, input: Input, signal: AbortSignal) => Promise<Output>,
  ): Step<Input, Output> {
    return (input) => asActivity((signal) => reviews.use(input.id, (review) => work(review, input, signal)));
  }
  const seat: Activities['reviewer'] = step((review, order, signal) => runJob(review, order, models, signal));
  return {
    pin: step(openPin),
    gate: step((review, _, signal) => passGate(review, signal)),
    plan: step((review, { ceilingUsd }) => makePlan(review, ceilingUsd)),
    reviewer: seat,
    tally: step((review, { briefing }) => takeTally(review, briefing)),
    challenger: seat,
    briefJudge: step((review, { challengers }) => callJudge(review, challengers)),
    judge: seat,
    verdict: step(giveVerdict),
  };
}
