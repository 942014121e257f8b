import type { Depth, Wishes } from '../pin.js';
import type { Routing } from '../settings/schema.js';
import type { Risk } from './risk.js';

export interface Route {
  depth: Depth;
  width: number;
  notices: string[];
}

const USUAL_WIDTH: Record<Depth, number> = { standard: 1, thorough: 3 };

/** The routed depth and width are a floor. Only a quick check, which is no merge verdict, goes below it. */
export function route(risk: Risk, routing: Routing, wishes: Wishes): Route {
  const floor = wishes.quick ? ({ depth: 'standard', width: 1 } as const) : routing[risk];
  const depth = wishes.depth === 'thorough' ? 'thorough' : floor.depth;
  const width = Math.max(floor.width, wishes.width ?? (depth === floor.depth ? 1 : USUAL_WIDTH[depth]));
  const raised = (what: string, asked: unknown, given: unknown): string[] =>
    asked === undefined || asked === given
      ? []
      : [`A ${risk}-risk change gets ${what} ${given}, so ${asked} was raised to it.`];
  const notices = [
    ...raised('depth', wishes.depth, depth),
    ...raised('width', wishes.width, width),
    ...(wishes.quick ? ['This is a quick check for the author, not a merge verdict.'] : []),
  ];
  return { depth, width, notices };
}
