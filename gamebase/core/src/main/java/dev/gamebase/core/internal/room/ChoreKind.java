package dev.gamebase.core.internal.room;

/** The kinds of I/O that the actor does for a room after a commit. The names are stored in checkpoints. */
public enum ChoreKind {
    /** PUT to a start event's callback: {@code {url}}. */
    CALLBACK,
    /** Store a finished match. Only {@link RoomContext#recordMatch} asks for it. */
    RECORD_MATCH,
    /** Store an ended lobby: its record, with {@code code} and {@code createdAt}. */
    RECORD_LOBBY,
    /** Show the lobby in the public listing as the data says, or remove it when the data is an empty object. */
    LISTING,
    /** Tell the application's backend that a party looks for a server. */
    SEARCH
}
