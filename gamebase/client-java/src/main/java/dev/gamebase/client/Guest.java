package dev.gamebase.client;

import java.io.IOException;
import java.net.URI;

/**
 * An identity for a player without an account.
 *
 * @param token for {@link GamebaseClient.Builder#token(String)}
 * @param memberId the id under which others see the guest
 */
public record Guest(String token, String memberId) {
    /**
     * Asks the HTTP API at a base URL for a new guest.
     *
     * @throws GamebaseException if the server refuses
     */
    public static Guest create(URI httpUrl, String name) throws IOException, InterruptedException {
        ReturningGuest guest = ReturningGuest.create(httpUrl, name);
        return new Guest(guest.token(), guest.memberId());
    }

    /** Leaves out the token, so that it reaches no log. */
    @Override
    public String toString() {
        return "Guest[" + memberId + "]";
    }
}
