package dev.gamebase.engine.internal;

import dev.gamebase.core.internal.room.RoomContext;

/** Makes the URLs of {@link RoomContext#assetUrl}. */
@FunctionalInterface
public interface AssetLinks {
    String url(String game, String name, long expiresAt, long nonce);
}
