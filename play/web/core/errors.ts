/** An action or a pasted line that cannot be taken. Its message is a clause in lower case. */
export class Refused extends Error {}

/** Returns the message of a refusal. Any other error is a bug, and is thrown again. */
export function reasonOf(error: unknown): string {
  if (error instanceof Refused) return error.message;
  throw error;
}
