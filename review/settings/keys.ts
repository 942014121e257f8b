import { z } from 'zod';

type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface SettingKey {
  /** Such as `checks[].name`. */
  path: string;
  name: string;
  parent: string;
  schema: JsonSchema;
}

/** Every key of a settings schema, for the reference page and for pointing at the key that someone meant. */
export function keysOf(schema: z.ZodType): SettingKey[] {
  return keysBelow(z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' }), '');
}

function keysBelow(schema: JsonSchema, parent: string): SettingKey[] {
  const own = Object.entries(schema.properties ?? {}).flatMap(([name, child]) => {
    const path = parent ? `${parent}.${name}` : name;
    return [{ path, name, parent, schema: child as JsonSchema }, ...keysBelow(child as JsonSchema, path)];
  });
  const inItems = schema.items ? keysBelow(schema.items as JsonSchema, `${parent}[]`) : [];
  const inVariants = (schema.oneOf ?? schema.anyOf ?? []).flatMap((variant) => keysBelow(variant, parent));
  return [...own, ...inItems, ...inVariants];
}
