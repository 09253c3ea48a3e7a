package dev.gamebase.server.internal.process;

/** Something that the user can put right. The command line prints its message as one line, with no stack trace. */
public final class UserError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UserError(String message) {
        super(message);
    }

    public UserError(String message, Throwable cause) {
        super(message, cause);
    }
}
