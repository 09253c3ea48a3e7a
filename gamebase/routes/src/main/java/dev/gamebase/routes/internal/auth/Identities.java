package dev.gamebase.routes.internal.auth;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.Identity;
import org.jspecify.annotations.Nullable;

/** Bounds what a token or a header says about a member. */
final class Identities {
    static final int MAX_ID = 128;
    static final int MAX_NAME = 64;
    private static final int MAX_TIER = 32;

    private Identities() {}

    /** Refuses a bad id, because a corrected one could be someone else's. A name that is too long is only shortened. */
    static Identity of(@Nullable String memberId, @Nullable String name, @Nullable String tier) {
        if (memberId == null
                || memberId.isBlank()
                || memberId.length() > MAX_ID
                || !memberId.codePoints().allMatch(Identities::printable)) {
            throw new Refusal(
                    Tokens.UNAUTHORIZED, "A member id has 1 to " + MAX_ID + " characters, and no control character");
        }
        String shown = name == null ? "" : clean(name);
        return new Identity(
                memberId,
                shown.isEmpty() ? clean(memberId) : shown,
                tier == null || tier.isEmpty() || tier.length() > MAX_TIER ? null : tier);
    }

    static String clean(String name) {
        return name.strip()
                .codePoints()
                .filter(Identities::printable)
                .limit(MAX_NAME)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .strip();
    }

    private static boolean printable(int codePoint) {
        return !Character.isISOControl(codePoint) && Character.getType(codePoint) != Character.SURROGATE;
    }
}
