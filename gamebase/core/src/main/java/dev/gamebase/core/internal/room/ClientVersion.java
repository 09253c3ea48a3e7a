package dev.gamebase.core.internal.room;

import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.version.Versions;
import java.util.Optional;

/** Holds a client to the oldest version that a game accepts. */
public final class ClientVersion {
    private ClientVersion() {}

    /** Refuses a client that is older than the game's oldest, or that states no version. */
    public static void require(Optional<String> oldest, Identity who) {
        String stated = who.clientVersion();
        if (oldest.isPresent() && (stated == null || Versions.isOlder(stated, oldest.get()))) {
            throw new Refusal(
                    ErrorCodes.CLIENT_OUTDATED,
                    "This game needs version " + oldest.get() + " or later, and this client "
                            + (stated == null ? "states none" : "is " + stated));
        }
    }
}
