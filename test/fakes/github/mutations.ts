import type { Graph } from './graph.js';
import { Refusal, Violation } from './refusal.js';
import type { Comment, Review } from './reviews.js';
import { canWrite } from './world.js';

export function mutations(graph: Graph) {
  const { world, viewer } = graph;
  const forbidden = () => new Refusal(403, `${viewer.login} does not have the correct permissions`);

  function own<Thing extends Review | Comment>(prefix: string, id: string): Thing {
    const thing = graph.find(prefix, id);
    if (thing.author !== viewer) throw forbidden();
    return thing;
  }

  function publish(kind: 'review' | 'comment' | 'resolved', { pull, body }: Review | Comment) {
    world.publications.push({ kind, by: viewer.login, pull: pull.number, body });
  }

  const handlers = {
    addPullRequestReviewThread({ pullRequestReviewId, ...comment }) {
      if (!pullRequestReviewId) throw new Violation('a thread without pullRequestReviewId is not served');
      const added = own<Review>('PRR', pullRequestReviewId).add(comment as any);
      return { thread: added && graph.thread(added) };
    },
    updatePullRequestReview({ pullRequestReviewId, body }) {
      const review = own<Review>('PRR', pullRequestReviewId);
      review.update(body);
      if (!review.pending) publish('review', review);
      return { pullRequestReview: graph.review(review) };
    },
    deletePullRequestReview({ pullRequestReviewId }) {
      const review = own<Review>('PRR', pullRequestReviewId);
      review.discard();
      return { pullRequestReview: graph.review(review) };
    },
    updatePullRequestReviewComment({ pullRequestReviewCommentId, body }) {
      const comment = own<Comment>('PRRC', pullRequestReviewCommentId);
      comment.edit(body);
      if (!comment.review.pending) publish('comment', comment);
      return { pullRequestReviewComment: graph.comment(comment) };
    },
    deletePullRequestReviewComment({ id }) {
      const comment = own<Comment>('PRRC', id);
      comment.review.remove(comment);
      return { pullRequestReview: graph.review(comment.review), pullRequestReviewComment: graph.comment(comment) };
    },
    resolveReviewThread({ threadId }) {
      const thread: Comment = graph.find('PRRT', threadId);
      if (!canWrite(viewer) && viewer !== thread.pull.author) throw forbidden();
      thread.resolvedBy = viewer;
      publish('resolved', thread);
      return { thread: graph.thread(thread) };
    },
  };

  return Object.fromEntries(Object.entries(handlers).map(([name, handler]) => [name, asField(handler)]));
}

/** In an input, null means the same as leaving the field out. */
function asField(handler: (input: any) => object) {
  return ({ input }) => {
    const given = Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
    return { clientMutationId: input.clientMutationId, ...handler(given) };
  };
}
