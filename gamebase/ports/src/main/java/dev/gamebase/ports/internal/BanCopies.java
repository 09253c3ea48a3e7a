package dev.gamebase.ports.internal;

import java.util.Optional;

/** Copies of bans, for routes that cannot or need not read the durable store. Methods throw {@link Unavailable}. */
public interface BanCopies {
    Optional<String> find(String memberId);

    /** Keeps a ban's JSON until a time in epoch milliseconds, or for ever if that is 0. */
    void put(String memberId, String ban, long until);

    void remove(String memberId);
}
