// Runs documents against GitHub's published GraphQL schema.
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, execute, type GraphQLError, getOperationAST, parse, validate } from 'graphql';
import type { Exchange, Request } from './exchange.js';
import { Graph } from './graph.js';
import { mutations } from './mutations.js';
import { Refusal, Violation } from './refusal.js';
import type { World } from './world.js';

const schema = buildClientSchema(published.json as any, { assumeValid: true });

const ERROR_TYPES = { 403: 'FORBIDDEN', 404: 'NOT_FOUND', 422: 'UNPROCESSABLE' };

export function graphqlExchange(world: World, { bytes }: Request): Exchange {
  const body = JSON.parse(bytes.toString());
  const document = parse(body.query);
  const [problem] = validate(schema, document);
  if (problem) throw new Violation(problem.message);
  const { operationName, variables: variableValues } = body;
  const rootFields = getOperationAST(document, operationName)!.selectionSet.selections;
  return {
    operation: [...new Set(rootFields.map((field: any) => field.name.value))].join(' '),
    body,
    async answer(viewer) {
      const graph = new Graph(world, viewer);
      const rootValue = { ...graph.queries(), ...mutations(graph) };
      const result = await execute({ schema, document, operationName, variableValues, rootValue, fieldResolver });
      return { status: 200, body: { data: result.data, errors: result.errors?.map(asGitHubError) } };
    },
  };
}

/** A field that the fake lacks is a violation, never a quiet null. */
function fieldResolver(source, args, _context, { parentType, fieldName }) {
  if (!(fieldName in source)) throw new Violation(`${parentType}.${fieldName} is not served`);
  return typeof source[fieldName] === 'function' ? source[fieldName](args) : source[fieldName];
}

function asGitHubError({ originalError: cause, message, path, locations }: GraphQLError) {
  if (!(cause instanceof Refusal)) throw new Violation(message);
  return { type: ERROR_TYPES[cause.status], path, locations, message: cause.errors?.[0] ?? message };
}
