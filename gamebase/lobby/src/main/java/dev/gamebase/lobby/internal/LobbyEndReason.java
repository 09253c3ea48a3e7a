package dev.gamebase.lobby.internal;

/** Why a lobby ended. The names are stored and sent. */
enum LobbyEndReason {
    HOST,
    EMPTY,
    IDLE,
    TIME_LIMIT,
    SERVER,
    MODERATION
}
