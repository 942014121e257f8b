import { createRequire } from 'node:module';
import { devNull } from 'node:os';
import { z } from 'zod';
import { type Hazard, hazardOf, type Statement } from '../../review/migrations/hazards.js';
import { run } from '../system/run.js';

const reportSchema = z.array(z.object({ line: z.int(), rule_name: z.string() }));

/** Squawk lints nothing beside a syntax error, so statements that it cannot parse are taken out and named. */
export async function lintPostgres(
  statements: readonly Statement[],
): Promise<{ hazards: Hazard[]; unparsed: Statement[] }> {
  if (statements.length === 0) return { hazards: [], unparsed: [] };
  const findings = await squawk(statements);
  const broken = new Set(findings.filter(({ rule }) => rule === 'syntax-error').map(({ statement }) => statement));
  if (broken.size === 0) {
    return { hazards: findings.flatMap(({ rule, statement }) => hazardOf(rule, statement) ?? []), unparsed: [] };
  }
  const rest = await lintPostgres(statements.filter((statement) => !broken.has(statement)));
  return { hazards: rest.hazards, unparsed: [...broken, ...rest.unparsed] };
}

async function squawk(statements: readonly Statement[]): Promise<{ rule: string; statement: Statement }[]> {
  const { getBinaryPath } = createRequire(import.meta.url)('squawk-cli/js/index.js') as { getBinaryPath(): string };
  const input = statements.map(({ sql }) => `${sql};`).join('\n');
  // Without `--config`, squawk looks for settings in the current folder, which may hold the change.
  const { stdout, stderr } = await run(getBinaryPath(), ['--reporter', 'json', '--config', devNull], {
    input,
    env: {},
  });
  if (stdout.length === 0) throw new Error(stderr.trim() || 'It printed no report.');
  return reportSchema.parse(JSON.parse(stdout.toString())).flatMap(({ line, rule_name: rule }) => {
    const statement = statements[Math.min(line, statements.length - 1)];
    return statement ? [{ rule, statement }] : [];
  });
}
