package dev.gamebase.core.internal.room;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * Who a connection belongs to, from a verified token.
 *
 * @param client what the handshake said of the member's program, if anything. Nothing proves it.
 */
public record Identity(
        String memberId,
        String name,
        @Nullable String tier,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Client client) {
    /**
     * A member's program.
     *
     * @param version that of the game's front end
     * @param original whether it is a game client of the original system, which reads errors and closes differently
     */
    public record Client(@Nullable String version, boolean original) {}

    public Identity(String memberId, String name, @Nullable String tier) {
        this(memberId, name, tier, null);
    }

    public Identity using(Client program) {
        return new Identity(memberId, name, tier, program);
    }

    public @Nullable String clientVersion() {
        return client == null ? null : client.version();
    }

    public boolean usesOriginalClient() {
        return client != null && client.original();
    }
}
