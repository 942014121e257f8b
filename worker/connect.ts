import { Client } from '@temporalio/client';
import { DefaultLogger, IllegalStateError, NativeConnection, Runtime } from '@temporalio/worker';
import type { Operator } from '../adapters/settings/operator.js';
import { ensureSearchAttributes } from '../client/search-attributes.js';
import { EruError } from '../review/errors.js';
import { holdServer } from './embedded/server.js';

export interface Temporal {
  connection: NativeConnection;
  client: Client;
  close(): Promise<void>;
}

/** The server that `TEMPORAL_ADDRESS` names, or else the embedded one, started if need be. */
export async function connectTemporal(operator: Operator, onNotice?: (notice: string) => void): Promise<Temporal> {
  const { TEMPORAL_ADDRESS: outside, TEMPORAL_NAMESPACE: namespace } = operator.env;
  const embedded = outside ? undefined : await holdServer(operator, onNotice);
  let connection: NativeConnection | undefined;
  const close = async (): Promise<void> => {
    embedded?.release();
    await connection?.close();
  };
  try {
    connection = await connect(embedded?.address ?? `${outside}`);
    const client = new Client({ connection, namespace: (outside && namespace) || 'default' });
    if (outside) await ensureSearchAttributes(client);
    return { connection, client, close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function connect(address: string): Promise<NativeConnection> {
  installRuntime();
  try {
    return await NativeConnection.connect({ address });
  } catch {
    const remedy = 'Start that server, correct TEMPORAL_ADDRESS, or unset it to use the embedded one.';
    throw new EruError('temporal', `Temporal does not answer at ${address}.`, remedy);
  }
}

/** Failures reach the caller as errors, and signals are the caller's to handle. */
function installRuntime(): void {
  try {
    const telemetryOptions = { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } } as const;
    Runtime.install({ logger: new DefaultLogger('ERROR', () => {}), shutdownSignals: [], telemetryOptions });
  } catch (error) {
    // The program that embeds Eru, or an earlier review, has installed one.
    if (!(error instanceof IllegalStateError)) throw error;
  }
}
