package dev.gamebase.lobby;

/** Something that a lobby's host may do, unless {@link LobbyRules#withHostPowers} takes it away. */
public enum HostPower {
    /** {@code lobby.start} and {@code lobby.restart}. Without it, a match starts when every player is ready. */
    START,
    /** {@code lobby.stop}. */
    STOP,
    /** {@code lobby.kick}. */
    KICK,
    /** {@code lobby.addBot}. */
    ADD_BOT,
    /** {@code lobby.updateSettings}, and any setting of {@code lobby.create} but {@code isPublic}. */
    SETTINGS,
    /** The settings {@code gameDurationOverride} and {@code plannedEndTime}, which can cut a match short. */
    DURATION,
    /** {@code lobby.transferHost} and {@code lobby.setCoHost}. */
    APPOINT,
    /** {@code lobby.end}. */
    END
}
