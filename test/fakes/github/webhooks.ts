import { createHmac, randomUUID } from 'node:crypto';
import { webhookPayload } from './openapi.js';
import * as shapes from './shapes.js';
import type { Happening } from './world.js';

export interface Delivery {
  id: string;
  event: string;
  payload: any;
  /** The receiver's last answer; 0 if it could not be reached. */
  status?: number;
}

/** Sends each event once, in order, and never retries. */
export class Webhook {
  readonly deliveries: Delivery[] = [];
  /** While set, events are listed in `deliveries` but not sent. */
  withhold = false;
  private sending: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly url: string,
    private readonly secret: string,
  ) {}

  hear(happening: Happening) {
    const delivery = { id: randomUUID(), event: happening.event, payload: payloadOf(happening) };
    this.deliveries.push(delivery);
    if (!this.withhold) this.sending = this.sending.then(() => this.send(delivery));
  }

  /** Sent again, a delivery keeps its id. */
  async send(delivery: Delivery) {
    const body = JSON.stringify(delivery.payload);
    const headers = {
      'content-type': 'application/json',
      'user-agent': 'GitHub-Hookshot/fake',
      'x-github-event': delivery.event,
      'x-github-delivery': delivery.id,
      'x-hub-signature-256': `sha256=${createHmac('sha256', this.secret).update(body).digest('hex')}`,
    };
    const request = { method: 'POST', headers, body, redirect: 'manual', signal: AbortSignal.timeout(10_000) } as const;
    const response = await fetch(this.url, request).catch(() => undefined);
    await response?.body?.cancel();
    delivery.status = response?.status ?? 0;
    return delivery.status;
  }

  async settled() {
    await this.sending;
  }
}

const SUBJECTS = {
  pull_request: (pull, { reviewer, ...details }) => ({
    ...details,
    number: pull.number,
    pull_request: shapes.pull(pull),
    requested_reviewer: reviewer && shapes.user(reviewer),
  }),
  issue_comment: (pull, { comment }) => ({ issue: shapes.issue(pull), comment: shapes.issueComment(comment) }),
  pull_request_review: (pull, { review }) => ({
    pull_request: shapes.listedPull(pull),
    // Unlike the API, webhooks write a review's state in lower case.
    review: { ...shapes.review(review), state: review.state.toLowerCase() },
  }),
};

function payloadOf({ event, action, pull, sender, details = {} }: Happening) {
  return webhookPayload(event, {
    action,
    ...SUBJECTS[event](pull, details as any),
    repository: shapes.repository(pull.repository),
    sender: shapes.user(sender),
  });
}
