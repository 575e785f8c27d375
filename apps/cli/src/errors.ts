/** The command line, or a file that it names, is wrong. */
export class UsageError extends Error {}

/** No running Onduty answers, so the same command may work later. */
export class UnreachableError extends Error {}

/** Onduty answered, and said no. */
export class RefusedError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }
}
