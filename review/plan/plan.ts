import type { Gap } from '../checks.js';
import { sumOf } from '../collections.js';
import { LEAST_OUTPUT_TOKENS, OUTPUT_TOKENS, usualCost, worstCase } from '../cost.js';
import type { FileDiff } from '../diff.js';
import type { Tier } from '../dimensions.js';
import { hasRemovals } from '../facts/facts.js';
import type { Gate } from '../gate.js';
import { type Briefing, promptOf } from '../jobs.js';
import { languageOf } from '../paths.js';
import type { Depth, Pin } from '../pin.js';
import { DEFAULT_MODELS, LIST_PRICES, type Price } from '../prices.js';
import { diffParts, MAX_LINE_LENGTH } from '../prompts/diff.js';
import { briefReviewers, type Material } from '../prompts/reviewers.js';
import { someOf } from '../text.js';
import { assessRisk, type Risk } from './risk.js';
import { route } from './route.js';

const CHALLENGERS: Record<Depth, number> = { standard: 0, thorough: 2 };

export interface Plan {
  risk: Risk;
  reasons: string[];
  depth: Depth;
  /** Seats per dimension. */
  width: number;
  quick: boolean;
  /** Highest altitude first. */
  dimensions: string[];
  /** Into how many parts the diff is cut. Each seat reads each part in a job of its own. */
  parts: number;
  challengers: number;
  /** Leaves out models without a price. */
  estimateUsd: number;
  hasUnpricedModel: boolean;
  /** What no reviewer will be able to read. */
  gaps: Gap[];
  notices: string[];
}

/** Decides what runs, and writes the reviewers' prompts. */
export function planReview(pin: Pin, gate: Gate, material: Material): { plan: Plan; briefing: Briefing } {
  const { risk, reasons } = assessRisk(gate.facts, pin.policy.sensitivePaths);
  const { depth, width, notices } = route(risk, pin.routing, pin.wishes);
  const parts = diffParts(material.files);
  const dimensions = pin.dimensions.filter(
    ({ name }) => parts.length > 0 && (name !== 'parity' || hasRemovals(gate.facts)),
  );
  const briefing = briefReviewers(pin, gate, material, { dimensions, width, parts, riskReasons: reasons });
  const plan: Plan = {
    risk,
    reasons,
    depth,
    width,
    quick: pin.wishes.quick ?? false,
    dimensions: dimensions.map(({ name }) => name),
    parts: parts.length,
    challengers: CHALLENGERS[depth],
    estimateUsd: estimate(briefing, CHALLENGERS[depth], pin),
    hasUnpricedModel: !priceOf('frontier', pin) || !priceOf('balanced', pin),
    gaps: unreadable(material.files),
    notices,
  };
  return { plan, briefing };
}

/** "medium risk, thorough depth, width 3" */
export function describeRoute({ risk, depth, width }: Plan): string {
  return `${risk} risk, ${depth} depth, width ${width}`;
}

/** What the reviewers must leave: a full call and a half, less under a low ceiling, but enough for a short one. */
export function judgeShare(briefing: Briefing, pin: Pin, ceilingUsd: number): number {
  const [job] = briefing.jobs;
  const call = (tokens: number): number =>
    job ? worstCase(promptOf(briefing, job), [], tokens, priceOf('frontier', pin)) : 0;
  return Math.max(call(LEAST_OUTPUT_TOKENS * 2), Math.min(ceilingUsd / 4, 1.5 * call(OUTPUT_TOKENS.judge)));
}

/** Without a model, what the default ones would cost. */
export function priceOf(tier: Tier, { models }: Pin): Price | undefined {
  return models ? models[tier].price : LIST_PRICES.get(DEFAULT_MODELS[tier]);
}

function estimate(briefing: Briefing, challengers: number, pin: Pin): number {
  const [first] = briefing.jobs;
  if (!first) return 0;
  const cached = new Set<string>();
  const reviewers = sumOf(briefing.jobs, (job) => {
    const cacheKey = `${pin.models?.[job.tier].fingerprint ?? job.tier} ${job.context}`;
    const isFirst = !cached.has(cacheKey);
    cached.add(cacheKey);
    return usualCost(promptOf(briefing, job), isFirst, priceOf(job.tier, pin));
  });
  // The challengers and the judge read about as much as a reviewer does.
  const hearing = (challengers + 1) * usualCost(promptOf(briefing, first), true, priceOf('frontier', pin));
  return Math.ceil((reviewers + hearing) * 100) / 100;
}

function unreadable(files: readonly FileDiff[]): Gap[] {
  const opaque = files.filter(
    ({ path, status, setAside }) =>
      status !== 'deleted' && languageOf(path) && (setAside === 'binary' || setAside === 'oversized'),
  );
  const cut = files.filter(
    ({ setAside, hunks }) =>
      !setAside &&
      hunks.some(({ lines }) => lines.some(({ kind, text }) => kind === 'added' && text.length > MAX_LINE_LENGTH)),
  );
  const gap = (what: string, where: readonly FileDiff[]): Gap[] =>
    where.length === 0
      ? []
      : [
          {
            reason: `${what}: ${someOf(
              where.map(({ path }) => path),
              10,
            )}. Read it yourself, or list it under setAside.`,
          },
        ];
  return [
    ...gap('Source that is binary or over 8 MiB went unread', opaque),
    ...gap('A line over 10,000 characters was cut short', cut),
  ];
}
