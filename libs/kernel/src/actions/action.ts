import { z } from 'zod';

/** Each feature adds its list of actions here, by module augmentation. */
export interface ActionTable {}

type Definitions = ActionTable[keyof ActionTable][number];

/** Everything that a decision can propose. */
export type Action = z.infer<Definitions['schema']>;
export type ActionOf<Type extends Action['type']> = Extract<Action, { type: Type }>;

/** What can wait for an approval, and be carried out after it. */
export type Approvable = z.infer<Extract<Definitions, { approval: object }>['schema']>;

export type TaggedSchema<Value = unknown> = z.ZodType<Value> &
  z.core.$ZodTypeDiscriminable & { shape: { type: z.ZodLiteral<string> } };

export function typeOf({ shape }: TaggedSchema): string {
  return shape.type.value;
}

export function unionOf<Value>([first, ...others]: TaggedSchema[]): z.ZodType<Value> {
  if (!first) throw new Error('a union needs a member');
  return z.discriminatedUnion('type', [first, ...others]) as z.ZodType<Value>;
}
