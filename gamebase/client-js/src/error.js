/** A refusal or a failure. `code` is the server's, or one of the client's own that the manual lists. */
export class GamebaseError extends Error {
  /**
   * @param {string} code
   * @param {string} message
   * @param {{for?: string, retryAfterMillis?: number}} [details]
   */
  constructor(code, message, details = {}) {
    super(message);
    this.name = 'GamebaseError';
    this.code = code;
    /** The type of the message that was refused. */
    this.for = details.for;
    this.retryAfterMillis = details.retryAfterMillis;
  }
}
