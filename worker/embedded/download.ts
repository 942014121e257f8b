// Has the SDK download the Temporal CLI into a folder. A process of its own, because the SDK does that only on its
// way to starting a server, whose banner goes to stdout.
import { TestWorkflowEnvironment } from '@temporalio/testing';

const [downloadDir, version] = process.argv.slice(2);
const environment = await TestWorkflowEnvironment.createLocal({
  server: { executable: { type: 'cached-download', version, downloadDir }, startupTimeout: '60s' },
});
await environment.teardown();
