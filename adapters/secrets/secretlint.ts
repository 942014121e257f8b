import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { Span } from './secret.js';

/**
 * The preset's rules for tokens of a fixed shape. Its rules for AWS, SendGrid, private keys and addresses are too
 * loose, too narrow or report the wrong range, and `filter-comments` would let a change switch the check off.
 */
const KINDS: Record<string, string> = {
  '1password': 'a 1Password token',
  anthropic: 'an Anthropic key',
  databricks: 'a Databricks token',
  docker: 'a Docker token',
  figma: 'a Figma token',
  github: 'a GitHub token',
  gitlab: 'a GitLab token',
  grafana: 'a Grafana token',
  groq: 'a Groq key',
  'hashicorp-vault': 'a Vault token',
  huggingface: 'a Hugging Face token',
  linear: 'a Linear key',
  notion: 'a Notion token',
  npm: 'an npm token',
  openai: 'an OpenAI key',
  shopify: 'a Shopify token',
  slack: 'a Slack token or webhook',
  vercel: 'a Vercel token',
};

type Rule = (typeof rules)[number];
type Context = Parameters<Rule['create']>[0];
type Source = Parameters<NonNullable<ReturnType<Rule['create']>['file']>>[0];

export function secretlintTokens(text: string): { kind: string; span: Span }[] {
  return rules.flatMap((rule) => {
    const kind = KINDS[rule.meta.id.replace('@secretlint/secretlint-rule-', '')];
    return kind ? runRule(rule, text).map((span) => ({ kind, span })) : [];
  });
}

/** Secretlint's own runner keeps profiler marks of every call for good, and gets slower with each. */
function runRule(rule: Rule, content: string): Span[] {
  const spans: Span[] = [];
  const context: Context = {
    sharedOptions: {},
    createTranslator: () => (messageId) => ({ message: '', messageId: String(messageId), data: undefined }),
    ignore: () => {},
    report: ({ range: [start, end] }) => spans.push({ start, value: content.slice(start, end) }),
  };
  void rule.create(context, {}).file?.({ content, filePath: 'text' } as Source);
  return spans;
}
