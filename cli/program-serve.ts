import type { Define } from './define.js';

const EXAMPLES = `
The least settings:
  serve:
    repositories: [acme/shop]

It needs GITHUB_TOKEN and a model. With ERU_WEBHOOK_SECRET it also listens for webhooks.
Ctrl-C stops the spending, and the next start resumes every review.`;

export function defineServeCommands(define: Define): void {
  define(
    'serve',
    'watch repositories, and stage a draft review on each pull request that needs one',
    async () => (await import('./commands/serve.js')).serve,
  ).addHelpText('after', EXAMPLES);
}
