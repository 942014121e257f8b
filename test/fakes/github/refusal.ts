/** An answer that GitHub itself would give. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: unknown[],
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** A call that breaks GitHub's schemas, or that the fake does not serve. It fails the test. */
export class Violation extends Error {}

export function unprocessable(text: string) {
  return new Refusal(422, 'Unprocessable Entity', [text]);
}

export function invalid(resource: string, field: string, message: string) {
  return new Refusal(422, 'Validation Failed', [{ resource, code: 'custom', field, message }]);
}

export function found<Value>(value: Value | undefined | false): Value {
  if (!value) throw new Refusal(404, 'Not Found');
  return value;
}

export function checkSize(body: string) {
  if (Buffer.byteLength(body) > 262_144 || [...body].length > 65_536) {
    throw unprocessable('Body is too long (maximum is 65536 characters)');
  }
}
