/** Messages in ICU MessageFormat, grouped as their authors like. */
export interface Catalogue {
  readonly [key: string]: string | Catalogue;
}

/** A catalogue with every key of the English one. */
export type Translation<English> = {
  readonly [Key in keyof English]: English[Key] extends string ? string : Translation<English[Key]>;
};

/** A function for each message, which takes the arguments that its English text names. */
export type Messages<English> = {
  readonly [Key in keyof English]: English[Key] extends string
    ? Format<ArgumentsOf<English[Key]>>
    : Messages<English[Key]>;
};

export type Values<Name extends string = string> = Record<Name, string | number | boolean>;

type Format<Name extends string> = [Name] extends [never]
  ? () => string
  : (values: Values<Name>) => string;

/** Braces alternate: one in text opens an argument, and one in an argument opens a branch of text. */
type ArgumentsOf<
  Text extends string,
  InArgument extends boolean = false,
  Found extends string = never,
> = Text extends `${infer Before}{${infer Rest}`
  ? AfterClosing<Before, InArgument> extends true
    ? ArgumentsOf<Rest, false, Found>
    : ArgumentsOf<Rest, true, Found | NameAtStart<Rest>>
  : Found;

type AfterClosing<Text, InArgument extends boolean> = Text extends `${string}}${infer Rest}`
  ? AfterClosing<Rest, InArgument extends true ? false : true>
  : InArgument;

type NameAtStart<Text> = Text extends `${infer Inside}}${string}`
  ? Inside extends `${infer Name},${string}`
    ? Name
    : Inside
  : never;
