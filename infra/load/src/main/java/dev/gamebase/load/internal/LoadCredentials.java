package dev.gamebase.load.internal;

/**
 * How a run proves itself to the server. Each value may be empty.
 *
 * @param secret signs the players' tokens
 * @param guests without a secret: get players from {@code POST /guest}, in place of claiming ids as {@code dev} allows
 */
public record LoadCredentials(String serviceToken, String secret, String issuer, String audience, boolean guests) {
    /** What {@code dev} needs: nothing. */
    public static final LoadCredentials DEV = new LoadCredentials("", "", "", "", false);

    @Override
    public String toString() {
        return "Access[...]";
    }
}
