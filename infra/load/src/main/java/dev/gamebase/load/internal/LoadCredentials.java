package dev.gamebase.load.internal;

/**
 * The credentials of a run. Each text may be empty.
 *
 * @param secret signs the players' tokens
 * @param guests whether a run without a secret gets its players from {@code POST /guest} or just claims member ids
 */
public record LoadCredentials(String serviceToken, String secret, String issuer, String audience, boolean guests) {
    /** The local stack needs no credentials. */
    public static final LoadCredentials DEV = new LoadCredentials("", "", "", "", false);

    @Override
    public String toString() {
        return "LoadCredentials[...]";
    }
}
