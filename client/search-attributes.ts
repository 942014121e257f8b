import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, isGrpcServiceError } from '@temporalio/client';
import { EruError } from '../review/errors.js';
import { SEARCH_ATTRIBUTES } from '../workflows/contract.js';

export const SEARCH_ATTRIBUTE_NAMES: readonly string[] = Object.values(SEARCH_ATTRIBUTES).map(({ name }) => name);

/** Valid only where all of them exist. */
export const PROBE_QUERY: string = SEARCH_ATTRIBUTE_NAMES.map((name) => `${name} = "?"`).join(' AND ');

const GRPC_INVALID_ARGUMENT = 3;
const KEYWORD = 2;
/** A cluster takes a while to tell all its services about a new attribute. */
const SPREAD_SECONDS = 90;

/** A workflow that sets an unknown attribute stalls without an error, so this is checked before any starts. */
export async function ensureSearchAttributes(client: Client): Promise<void> {
  if (await hasSearchAttributes(client)) return;
  const { namespace } = client.options;
  const searchAttributes = Object.fromEntries(SEARCH_ATTRIBUTE_NAMES.map((name) => [name, KEYWORD]));
  const isAdded = await client.connection.operatorService.addSearchAttributes({ namespace, searchAttributes }).then(
    () => true,
    () => false,
  );
  for (let waited = 0; waited <= (isAdded ? SPREAD_SECONDS : 0); waited++) {
    if (await hasSearchAttributes(client)) return;
    await sleep(1_000);
  }
  const flags = SEARCH_ATTRIBUTE_NAMES.map((name) => `--name ${name} --type Keyword`).join(' ');
  throw new EruError(
    'temporal',
    `The Temporal namespace "${namespace}" lacks Eru's search attributes, and Eru may not add them.`,
    `Ask its operator to run: temporal operator search-attribute create --namespace ${namespace} ${flags}`,
  );
}

/** Asks by using them, which needs no operator's rights. */
async function hasSearchAttributes(client: Client): Promise<boolean> {
  try {
    await client.workflow.count(PROBE_QUERY);
    return true;
  } catch (error) {
    const cause = error instanceof Error && error.cause ? error.cause : error;
    if (isGrpcServiceError(cause) && cause.code === GRPC_INVALID_ARGUMENT) return false;
    const problem = `Temporal cannot list workflows in the namespace "${client.options.namespace}": ${(cause as Error).message}`;
    throw new EruError('temporal', problem, 'Check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE.');
  }
}
