package dev.gamebase.lobby;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The rules of a lobby: one of three presets, and what a game changes in it. Immutable: each {@code with} method
 * returns a copy, and refuses a value out of range.
 *
 * <p>A game's changes also hold when a client asks for another preset, so a game for two stays a game for two.
 */
public final class LobbyRules {
    private static final int MAX_PLAYERS = 256;
    private static final int MAX_SPECTATORS = 50;
    private static final long DAY_SECONDS = 86_400;

    /** The sets of rules to start from. Clients name them in lower case. */
    public enum Preset {
        /** A casual lobby with spectators and a long grace. */
        LOBBY,
        /** A strict room with unique names, a short grace and a lifetime. */
        ROOM,
        /** A large party with stages, a search for a server and ready rounds. */
        PARTY
    }

    /** What being ready means. */
    public enum Readiness {
        /** A flag that starts nothing, as in {@code room}. */
        FLAG,
        /** A flag; {@code autoStartThreshold} ready players start the match, as in {@code lobby}. */
        THRESHOLD,
        /** An answer to a round that a search opens. It brings the stages and the planned end of {@code party}. */
        ROUNDS
    }

    /** Where a party plays. */
    public enum Server {
        /** On the lobby's own actor, which a search finds at once. */
        OWN_ACTOR,
        /** On a server that the application's backend finds. The lobby runs no match. */
        EXTERNAL,
        /** {@link #EXTERNAL} where the setting {@code lobby.searchUrl} is set, else {@link #OWN_ACTOR}. */
        EXTERNAL_IF_CONFIGURED,
        /** In a match that the game's queue finds: {@code lobby.search} is {@code lobby.queue}. See {@link RankedGame}. */
        QUEUE
    }

    /**
     * A number of seats that the host may choose.
     *
     * @param lowest the least, to which a smaller choice is raised
     * @param initial the number when the host chooses none
     * @param highest the most, to which a larger choice is lowered
     */
    public record Capacity(int lowest, int initial, int highest) {
        /** Refuses numbers that are not in order, or not from 0 to 256. */
        public Capacity {
            within("lowest", lowest, 0, MAX_PLAYERS);
            within("highest", highest, lowest, MAX_PLAYERS);
            within("initial", initial, lowest, highest);
        }

        /** Returns a number that the host cannot change. */
        public static Capacity exactly(int seats) {
            return new Capacity(seats, seats, seats);
        }
    }

    private final Preset preset;
    private final List<Consumer<LobbyRules>> changes;
    private OptionalInt minPlayers = OptionalInt.empty();
    private Capacity players = new Capacity(2, 8, 16);
    private Capacity spectators = new Capacity(0, 20, MAX_SPECTATORS);
    private boolean overflowWatches = true;
    private boolean midGameJoin = true;
    private Duration grace = Duration.ofMinutes(2);
    private boolean graceWhileWaiting = true;
    private boolean kickedMayReturn = true;
    private boolean uniqueNames;
    private Readiness readiness = Readiness.THRESHOLD;
    private Duration countdown = Duration.ofSeconds(3);
    private Duration finalResults = Duration.ofSeconds(15);
    private Duration waitingIdleTimeout = Duration.ofMinutes(15);
    private Duration idleTimeout = Duration.ofMinutes(30);
    private Duration emptyTimeout = Duration.ofMinutes(2);
    private Duration silenceTimeout = Duration.ZERO;
    private boolean heartbeatIsActivity;
    private Duration lifetime = Duration.ZERO;
    private Set<String> supporterTiers = Set.of("supporter", "patron", "premium", "vip", "moderator", "admin");
    private Server server = Server.EXTERNAL_IF_CONFIGURED;
    private Duration searchTimeout = Duration.ofSeconds(60);
    private Set<HostPower> hostPowers = Set.of(HostPower.values());
    private Set<HostPower> hostPowersInMatch = Set.of(HostPower.values());
    private OptionalInt minPlayersToContinue = OptionalInt.empty();
    private boolean botForLeavers;
    private Optional<Duration> botForAway = Optional.empty();
    private boolean dropIn;

    private LobbyRules(Preset preset, List<Consumer<LobbyRules>> changes) {
        this.preset = preset;
        this.changes = changes;
        if (preset != Preset.LOBBY) {
            kickedMayReturn = false;
            heartbeatIsActivity = true;
            waitingIdleTimeout = Duration.ZERO;
            lifetime = Duration.ofHours(4);
        }
        if (preset == Preset.ROOM) {
            minPlayers = OptionalInt.of(2);
            players = new Capacity(2, 8, 40);
            spectators = new Capacity(0, 0, MAX_SPECTATORS);
            overflowWatches = false;
            midGameJoin = false;
            grace = Duration.ofSeconds(10);
            graceWhileWaiting = false;
            uniqueNames = true;
            readiness = Readiness.FLAG;
            idleTimeout = Duration.ZERO;
            silenceTimeout = Duration.ofMinutes(5);
        }
        if (preset == Preset.PARTY) {
            players = new Capacity(2, 8, MAX_PLAYERS);
            readiness = Readiness.ROUNDS;
        }
        changes.forEach(change -> change.accept(this));
    }

    /** Returns the preset {@link Preset#LOBBY}. */
    public static LobbyRules lobby() {
        return new LobbyRules(Preset.LOBBY, List.of());
    }

    /** Returns the preset {@link Preset#ROOM}. */
    public static LobbyRules room() {
        return new LobbyRules(Preset.ROOM, List.of());
    }

    /** Returns the preset {@link Preset#PARTY}. */
    public static LobbyRules party() {
        return new LobbyRules(Preset.PARTY, List.of());
    }

    /** Returns the preset that these rules start from. */
    public Preset preset() {
        return preset;
    }

    /** Returns another preset, with the changes that were made to this one. */
    public LobbyRules withPreset(Preset value) {
        return new LobbyRules(value, changes);
    }

    /**
     * Returns how many players a match needs to start; the game's own {@code minPlayers} can only raise
     * it. Empty means the game's, or 2 if it has none. 2 in {@code room}, else empty.
     */
    public OptionalInt minPlayers() {
        return minPlayers;
    }

    /** Sets {@link #minPlayers}, from 1 to 256. */
    public LobbyRules withMinPlayers(int value) {
        within("minPlayers", value, 1, MAX_PLAYERS);
        return with(r -> r.minPlayers = OptionalInt.of(value));
    }

    /** Returns the range and the default of the setting {@code maxPlayers}: 8, from 2 to 16, 40 or 256. */
    public Capacity players() {
        return players;
    }

    /** Sets {@link #players}, within 1 to 256. */
    public LobbyRules withPlayers(Capacity value) {
        within("The lowest maxPlayers", value.lowest(), 1, MAX_PLAYERS);
        return with(r -> r.players = value);
    }

    /** Returns the range and the default of the setting {@code maxSpectators}: 20 (0 in {@code room}), from 0 to 50. */
    public Capacity spectators() {
        return spectators;
    }

    /** Sets {@link #spectators}, within 0 to 50. */
    public LobbyRules withSpectators(Capacity value) {
        within("The highest maxSpectators", value.highest(), 0, MAX_SPECTATORS);
        return with(r -> r.spectators = value);
    }

    /**
     * Returns whether someone who cannot play now, in a full lobby or during a match, becomes a spectator rather than
     * being refused. False in {@code room}.
     */
    public boolean overflowWatches() {
        return overflowWatches;
    }

    /** Sets {@link #overflowWatches}. */
    public LobbyRules withOverflowWatches(boolean value) {
        return with(r -> r.overflowWatches = value);
    }

    /** Returns the default of the setting {@code allowMidGameJoin}. False in {@code room}. */
    public boolean midGameJoin() {
        return midGameJoin;
    }

    /** Sets {@link #midGameJoin}. */
    public LobbyRules withMidGameJoin(boolean value) {
        return with(r -> r.midGameJoin = value);
    }

    /** Returns how long a disconnected member keeps its seat: 120 s, or 10 s in {@code room}. */
    public Duration grace() {
        return grace;
    }

    /** Sets {@link #grace}, up to an hour. */
    public LobbyRules withGrace(Duration value) {
        within("grace, in seconds,", value.toSeconds(), 0, 3600);
        return with(r -> r.grace = value);
    }

    /** Returns whether {@link #grace} also holds in the phase {@code WAITING}. False in {@code room}. */
    public boolean graceWhileWaiting() {
        return graceWhileWaiting;
    }

    /** Sets {@link #graceWhileWaiting}. */
    public LobbyRules withGraceWhileWaiting(boolean value) {
        return with(r -> r.graceWhileWaiting = value);
    }

    /** Returns whether a kicked member may join again. True only in {@code lobby}. */
    public boolean kickedMayReturn() {
        return kickedMayReturn;
    }

    /** Sets {@link #kickedMayReturn}. */
    public LobbyRules withKickedMayReturn(boolean value) {
        return with(r -> r.kickedMayReturn = value);
    }

    /** Returns whether a name that is taken, ignoring case, is refused. True only in {@code room}. */
    public boolean uniqueNames() {
        return uniqueNames;
    }

    /** Sets {@link #uniqueNames}. */
    public LobbyRules withUniqueNames(boolean value) {
        return with(r -> r.uniqueNames = value);
    }

    /** Returns what being ready means. */
    public Readiness readiness() {
        return readiness;
    }

    /** Sets {@link #readiness}. */
    public LobbyRules withReadiness(Readiness value) {
        return with(r -> r.readiness = value);
    }

    /** Returns the length of the phase {@code STARTING}: 3 s. */
    public Duration countdown() {
        return countdown;
    }

    /** Sets {@link #countdown}, up to a day. */
    public LobbyRules withCountdown(Duration value) {
        within("countdown, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.countdown = value);
    }

    /** Returns the length of the phase {@code SESSION_RESULTS}: 15 s. */
    public Duration finalResults() {
        return finalResults;
    }

    /** Sets {@link #finalResults}, up to a day. */
    public LobbyRules withFinalResults(Duration value) {
        within("finalResults, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.finalResults = value);
    }

    /** Returns how long the lobby lasts in {@code WAITING} with no activity: 15 minutes in {@code lobby}, else zero. */
    public Duration waitingIdleTimeout() {
        return waitingIdleTimeout;
    }

    /** Sets {@link #waitingIdleTimeout}, up to a day; zero is no limit. */
    public LobbyRules withWaitingIdleTimeout(Duration value) {
        within("waitingIdleTimeout, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.waitingIdleTimeout = value);
    }

    /** Returns how long the lobby lasts in any phase with no activity: 30 minutes, or zero in {@code room}. */
    public Duration idleTimeout() {
        return idleTimeout;
    }

    /** Sets {@link #idleTimeout}, up to a day; zero is no limit. */
    public LobbyRules withIdleTimeout(Duration value) {
        within("idleTimeout, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.idleTimeout = value);
    }

    /** Returns how long the lobby lasts with nobody connected: 2 minutes. */
    public Duration emptyTimeout() {
        return emptyTimeout;
    }

    /** Sets {@link #emptyTimeout}, up to a day; zero leaves it to {@link #grace}. */
    public LobbyRules withEmptyTimeout(Duration value) {
        within("emptyTimeout, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.emptyTimeout = value);
    }

    /** Returns after how long a silent member is disconnected: 5 minutes in {@code room}, else zero. */
    public Duration silenceTimeout() {
        return silenceTimeout;
    }

    /** Sets {@link #silenceTimeout}, up to a day; zero is no limit. */
    public LobbyRules withSilenceTimeout(Duration value) {
        within("silenceTimeout, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.silenceTimeout = value);
    }

    /** Returns whether a heartbeat keeps the lobby from being idle. False only in {@code lobby}. */
    public boolean heartbeatIsActivity() {
        return heartbeatIsActivity;
    }

    /** Sets {@link #heartbeatIsActivity}. */
    public LobbyRules withHeartbeatIsActivity(boolean value) {
        return with(r -> r.heartbeatIsActivity = value);
    }

    /**
     * Returns the age at which the lobby ends: 4 hours, or zero in {@code lobby}. With {@link Readiness#ROUNDS} it is
     * the default of {@code plannedEndTime}, and the latest that a host outside {@link #supporterTiers} may plan.
     */
    public Duration lifetime() {
        return lifetime;
    }

    /** Sets {@link #lifetime}, up to a day; zero is no limit. */
    public LobbyRules withLifetime(Duration value) {
        within("lifetime, in seconds,", value.toSeconds(), 0, DAY_SECONDS);
        return with(r -> r.lifetime = value);
    }

    /**
     * Returns the values of a token's {@code tier} that may plan a party with no end: {@code supporter},
     * {@code patron}, {@code premium}, {@code vip}, {@code moderator} and {@code admin}.
     */
    public Set<String> supporterTiers() {
        return supporterTiers;
    }

    /** Sets {@link #supporterTiers}. */
    public LobbyRules withSupporterTiers(Set<String> value) {
        Set<String> tiers = Set.copyOf(value);
        return with(r -> r.supporterTiers = tiers);
    }

    /** Returns where a party plays. Default {@link Server#EXTERNAL_IF_CONFIGURED}. */
    public Server server() {
        return server;
    }

    /** Sets {@link #server}. */
    public LobbyRules withServer(Server value) {
        return with(r -> r.server = value);
    }

    /** Returns how long a party waits for the backend to find a server: 60 s. */
    public Duration searchTimeout() {
        return searchTimeout;
    }

    /** Sets {@link #searchTimeout}, from a second to a day. */
    public LobbyRules withSearchTimeout(Duration value) {
        within("searchTimeout, in seconds,", value.toSeconds(), 1, DAY_SECONDS);
        return with(r -> r.searchTimeout = value);
    }

    /** Returns what the host and co-hosts may do. By default that is everything. */
    public Set<HostPower> hostPowers() {
        return hostPowers;
    }

    /** Sets {@link #hostPowers}. With no argument, the host is a player like any other. */
    public LobbyRules withHostPowers(HostPower... kept) {
        Set<HostPower> powers = Set.copyOf(List.of(kept));
        return with(r -> r.hostPowers = powers);
    }

    /** Returns which of the {@link #hostPowers} remain while a match is played. By default all do. */
    public Set<HostPower> hostPowersInMatch() {
        return hostPowersInMatch;
    }

    /** Sets {@link #hostPowersInMatch}. With no argument, the host cannot touch a running match. */
    public LobbyRules withHostPowersInMatch(HostPower... kept) {
        Set<HostPower> powers = Set.copyOf(List.of(kept));
        return with(r -> r.hostPowersInMatch = powers);
    }

    /** Returns how many players, bots included, a running match needs. Empty means as many as it needs to start. */
    public OptionalInt minPlayersToContinue() {
        return minPlayersToContinue;
    }

    /** Sets {@link #minPlayersToContinue}, from 1 to 256. */
    public LobbyRules withMinPlayersToContinue(int value) {
        within("minPlayersToContinue", value, 1, MAX_PLAYERS);
        return with(r -> r.minPlayersToContinue = OptionalInt.of(value));
    }

    /**
     * Returns whether the game's bot takes over the seat of a player who leaves a match. The seat keeps its member id
     * and becomes a bot's, and the game gets no {@code onMemberLeft}. Default false.
     */
    public boolean botForLeavers() {
        return botForLeavers;
    }

    /** Sets {@link #botForLeavers}. */
    public LobbyRules withBotForLeavers(boolean value) {
        return with(r -> r.botForLeavers = value);
    }

    /** Returns how long a player is disconnected before the game's bot plays until it is back. Empty means never. */
    public Optional<Duration> botForAway() {
        return botForAway;
    }

    /** Sets {@link #botForAway}, up to an hour. */
    public LobbyRules withBotForAway(Duration value) {
        within("botForAway, in seconds,", value.toSeconds(), 0, 3600);
        return with(r -> r.botForAway = Optional.of(value));
    }

    /** Returns whether quick join also fills running matches. Default false. */
    public boolean dropIn() {
        return dropIn;
    }

    /** Sets {@link #dropIn}, which also turns {@link #midGameJoin} on. The game needs {@code GameSpec.withLatePlayers}. */
    public LobbyRules withDropIn(boolean value) {
        return with(r -> {
            r.dropIn = value;
            r.midGameJoin |= value;
        });
    }

    private LobbyRules with(Consumer<LobbyRules> change) {
        List<Consumer<LobbyRules>> all = new ArrayList<>(changes);
        all.add(change);
        return new LobbyRules(preset, all);
    }

    private static void within(String name, long value, long min, long max) {
        if (value < min || value > max) {
            throw new IllegalArgumentException(name + " must be from " + min + " to " + max + ", not " + value);
        }
    }
}
