export type Fault = 'invalid' | 'not_found' | 'conflict' | 'too_large' | 'unavailable';

/** A failure that the user can mend. The CLI prints its message as one line; HTTP sends it as a problem document. */
export class UserError extends Error {
  constructor(
    message: string,
    readonly fault: Fault = 'invalid',
  ) {
    super(message);
  }
}
