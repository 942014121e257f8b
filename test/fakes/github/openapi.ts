// GitHub's published REST description: finds operations, checks both directions, and fills in replies.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Ajv, type ValidateFunction } from 'ajv';
import addFormats from 'ajv-formats';
import { Violation } from './refusal.js';

const description = JSON.parse(
  readFileSync(createRequire(import.meta.url).resolve('@octokit/openapi/generated/api.github.com.json'), 'utf8'),
);

// The description omits that the head's repository and its owner are null once a fork is deleted.
for (const name of ['pull-request', 'pull-request-simple']) {
  const head = description.components.schemas[name].properties.head.properties;
  for (const field of ['repo', 'user']) head[field] = { ...resolve(head[field]), nullable: true };
}

function resolve(node) {
  if (!node.$ref) return node;
  const [, , group, name] = node.$ref.split('/');
  return resolve(description.components[group][name]);
}

function mapValues(object: object, change: (value: any, key: string) => unknown) {
  return Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));
}

/** Checks values against OpenAPI 3.0 schemas, compiling each on first use. */
class Checker {
  private readonly ajv: Ajv;
  private readonly added = new Set<string>();
  private readonly compiled = new WeakMap<object, ValidateFunction>();

  constructor(private readonly options: { closed?: boolean; coerceTypes?: boolean }) {
    const quickToCompile = { validateSchema: false, inlineRefs: false, code: { optimize: false } };
    this.ajv = new Ajv({ strict: false, logger: false, coerceTypes: options.coerceTypes, ...quickToCompile });
    addFormats.default(this.ajv);
  }

  check(schema: object, value: unknown, what: string) {
    if (!this.compiled.has(schema)) this.compiled.set(schema, this.ajv.compile(this.jsonSchema(schema)));
    const validate = this.compiled.get(schema)!;
    if (validate(value)) return;
    const [{ instancePath, message, params }] = validate.errors!;
    throw new Violation(`${what}${instancePath} ${message} ${JSON.stringify(params)}`);
  }

  private jsonSchema({ $ref, nullable, discriminator: _, ...schema }: any) {
    if ($ref) return { $ref: this.add($ref) };
    const convert = (part) => this.jsonSchema(part);
    if (schema.properties) schema.properties = mapValues(schema.properties, convert);
    if (schema.properties && this.options.closed) schema.additionalProperties ??= false;
    for (const key of ['items', 'additionalProperties']) schema[key] &&= convert(schema[key]);
    for (const key of ['oneOf', 'anyOf', 'allOf']) schema[key] &&= schema[key].map(convert);
    return nullable ? { if: { type: 'null' }, else: schema } : schema;
  }

  private add($ref: string) {
    const name = $ref.split('/').at(-1)!;
    if (!this.added.has(name)) {
      this.added.add(name);
      this.ajv.addSchema(this.jsonSchema(resolve({ $ref })), name);
    }
    return name;
  }
}

const parameters = new Checker({ closed: true, coerceTypes: true });
const bodies = new Checker({ closed: true });
const replies = new Checker({});

const SMALLEST = { string: '', integer: 0, number: 0, boolean: false, array: [], object: {} };
const SMALLEST_OF_FORMAT = {
  uri: 'https://example.invalid/',
  email: 'nobody@example.invalid',
  'date-time': '2020-01-01T00:00:00Z',
};

function smallest(schema) {
  if (schema.nullable) return null;
  return schema.enum?.[0] ?? SMALLEST_OF_FORMAT[schema.format] ?? SMALLEST[schema.type ?? 'object'];
}

/** `given`, with the smallest valid value in each required field that it lacks. */
function fill(reference, given?: any) {
  const schema = resolve(reference);
  if (schema.allOf) return schema.allOf.reduce((value, part) => fill(part, value), given);
  const choices = schema.oneOf ?? schema.anyOf;
  if (choices && !schema.properties) return fill(choices[0], given);
  const value = given === undefined ? smallest(schema) : given;
  if (Array.isArray(value)) return value.map((item) => fill(schema.items ?? {}, item));
  if (value === null || typeof value !== 'object') return value;
  const required = (schema.required ?? []).map((key) => [key, undefined]);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return mapValues(Object.fromEntries([...required, ...fields]), (field, key) =>
    fill(schema.properties?.[key] ?? {}, field),
  );
}

/** `given` as the whole, valid payload of a webhook. */
export function webhookPayload(event: string, given: { action: string }) {
  const name = `${event}-${given.action}`.replaceAll('_', '-');
  return completed(description['x-webhooks'][name].post.requestBody.content['application/json'].schema, given, name);
}

function completed(schema: object, given: unknown, what: string) {
  const value = fill(schema, given);
  replies.check(schema, value, `The fake's own ${what}`);
  return value;
}

export class Operation {
  readonly id: string;
  readonly pattern: RegExp;
  private readonly schemas = new Map<string, object>();

  constructor(
    readonly method: string,
    template: string,
    private readonly described: any,
  ) {
    this.id = described.operationId;
    this.pattern = new RegExp(`^${template.replace(/\{([^}]+)\}/g, '(?<$1>[^/]+)')}$`);
    for (const place of ['path', 'query']) {
      const here = (described.parameters ?? []).map(resolve).filter((parameter) => parameter.in === place);
      const properties = Object.fromEntries(here.map(({ name, schema }) => [name, schema]));
      const required = here.filter((parameter) => parameter.required).map(({ name }) => name);
      this.schemas.set(place, { type: 'object', properties, required });
    }
  }

  /** The request's path parameters, query and body as one checked object. */
  read(path: string, query: object, body?: object) {
    const given = { path: mapValues(this.pattern.exec(path)!.groups ?? {}, decodeURIComponent), query: { ...query } };
    for (const [place, schema] of this.schemas) parameters.check(schema, given[place], place);
    const schema = this.described.requestBody?.content['application/json'].schema;
    if (schema) bodies.check(schema, body ?? {}, 'body');
    else if (body) throw new Violation('takes no body');
    return { ...given.path, ...given.query, ...body };
  }

  reply(given: unknown) {
    const status = this.described.responses[200] ? 200 : 201;
    const { schema } = resolve(this.described.responses[status]).content['application/json'];
    return { status, body: completed(schema, given, 'reply') };
  }
}

export function operationsNamed(ids: string[]) {
  return Object.entries<object>(description.paths).flatMap(([template, methods]) =>
    Object.entries(methods)
      .filter(([, described]) => ids.includes(described.operationId))
      .map(([method, described]) => new Operation(method.toUpperCase(), template, described)),
  );
}
