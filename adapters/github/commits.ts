// What CI says about a commit, and what Eru does.
import type { CommitStatus } from '../../review/comments/status.js';
import type { Connection } from './connection.js';
import { tolerate } from './failures.js';
import { type Reply, type RepoRef, repoPath } from './rest.js';

const CONTEXT = 'eru';

/** A check run or a commit status. */
export interface CiResult {
  name: string;
  /** The GitHub Actions workflow that it is a job of. */
  workflow?: string;
  /** GitHub's word for how it ended, or `pending`. */
  state: string;
  url?: string;
}

/** Repeating it is harmless, since only the newest status of a context shows. */
export async function setStatus(
  connection: Connection,
  { owner, repo }: RepoRef,
  sha: string,
  status: CommitStatus,
): Promise<void> {
  const parameters = { owner, repo, sha, context: CONTEXT, ...status };
  await connection.retrying(() =>
    connection.write(`the status of ${sha}`, ({ rest }) => rest.repos.createCommitStatus(parameters)),
  );
}

/** The newest result of each job and of each status, apart from Eru's own. */
export async function ciResults(connection: Connection, repo: RepoRef, sha: string): Promise<CiResult[]> {
  const commit = `${repoPath(repo)}/commits/${sha}`;
  const [runs, statuses, workflows] = await Promise.all([
    connection.list(`${commit}/check-runs`, ({ check_runs }: Reply<'checks', 'listForRef'>) =>
      check_runs.map(({ name, conclusion, html_url, check_suite }) => {
        return { name, state: conclusion ?? 'pending', url: html_url ?? undefined, suite: check_suite?.id };
      }),
    ),
    connection.list(`${commit}/status`, ({ statuses }: Reply<'repos', 'getCombinedStatusForRef'>) =>
      statuses.map(({ context, state, target_url }) => ({ name: context, state, url: target_url ?? undefined })),
    ),
    workflowsBySuite(connection, repo, sha),
  ]);
  return [
    ...runs.map(({ suite, ...run }) => ({ ...run, workflow: workflows.get(suite) })),
    ...statuses.filter(({ name }) => name !== CONTEXT),
  ];
}

/** GitHub's pages call a job "workflow / job", but its check run has only the job's name. */
async function workflowsBySuite(
  connection: Connection,
  repo: RepoRef,
  sha: string,
): Promise<Map<unknown, string | undefined>> {
  const names = await connection
    .list(
      `${repoPath(repo)}/actions/runs`,
      ({ workflow_runs }: Reply<'actions', 'listWorkflowRunsForRepo'>) =>
        workflow_runs.map(({ check_suite_id, name }) => [check_suite_id, name ?? undefined] as const),
      { head_sha: sha },
    )
    // An Enterprise Server may have no Actions.
    .catch(tolerate('not-found', 'forbidden'));
  return new Map(names);
}
