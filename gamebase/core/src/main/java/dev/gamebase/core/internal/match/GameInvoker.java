package dev.gamebase.core.internal.match;

import dev.gamebase.core.Game;
import dev.gamebase.core.GameContext;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.internal.random.RandomStream;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Calls the game's callbacks and handles their exceptions. It also holds what the classes of one match share. */
final class GameInvoker<S, M> {
    final TypedGame<S, M> loaded;
    final Game<S, M> game;
    final RoomContext room;
    final MatchState matchState;
    final MatchOptions options;
    final Optional<Record> settings;
    final FaultLog faults;
    final ReplayWriter replay;
    final RandomStream random;
    final RandomStream nonces;

    /** The game's state, or null if {@link Game#newState} failed. */
    @Nullable
    S state;

    /** How many very short timers in a row led to the timer that is firing, or 0 when none is firing. */
    int firingTimerStreak;

    private List<Member> members = List.of();
    private List<Member> players = List.of();
    private List<String> memberIds = List.of();

    GameInvoker(TypedGame<S, M> loaded, RoomContext room, MatchState matchState) {
        this.loaded = loaded;
        this.room = room;
        this.matchState = matchState;
        game = loaded.game();
        options = OptionsJson.read(matchState.options);
        settings = loaded.bindSettings(matchState.settings);
        faults = new FaultLog(loaded, room);
        replay = new ReplayWriter(matchState, room, loaded.spec().stateVersion());
        random = new RandomStream(matchState.seed, "game");
        nonces = new RandomStream(matchState.seed, "asset");
        membersChanged();
    }

    List<Member> members() {
        return members;
    }

    List<Member> players() {
        return players;
    }

    void membersChanged() {
        members = List.copyOf(matchState.members.values());
        players = members.stream().filter(member -> !member.observer()).toList();
        memberIds = List.copyOf(matchState.members.keySet());
    }

    boolean hasFixedTicks() {
        return options.tick() instanceof TickPolicy.Fixed;
    }

    /** Returns whether the game now has a state. */
    boolean createState() {
        return run(
                "newState",
                false,
                context -> state = Objects.requireNonNull(game.newState(context), "newState returned null"));
    }

    /** Runs a callback, and returns false if it threw. */
    boolean call(String name, BiConsumer<S, GameContext> callback) {
        S current = state;
        return current != null && run(name, false, context -> callback.accept(current, context));
    }

    /** Applies a message. A {@link Refusal} is passed on, and takes back all that was done through the context. */
    void process(Member from, M message) {
        S current = Objects.requireNonNull(state);
        run("processMessage", true, context -> game.processMessage(current, from, message, context));
    }

    /** Asks the game whether it is over, and returns the reason if it is. */
    Optional<GameEndReason> endReason() {
        CallbackContext context = new CallbackContext(this, "isGameOver", false);
        try {
            return game.isGameOver(Objects.requireNonNull(state), context)
                    ? Optional.of(GameEndReason.CLEARED)
                    : Optional.empty();
        } catch (RuntimeException e) {
            faults.threw("isGameOver", e);
            return Optional.of(GameEndReason.ERROR);
        } finally {
            context.close();
        }
    }

    /** Sends to one member, or to all if {@code to} is null. */
    void send(@Nullable String to, OutboundMessage message) {
        if (to == null || matchState.members.containsKey(to)) {
            List<String> recipients = to == null ? memberIds : List.of(to);
            faults.checkSize(message, recipients);
            room.send(recipients, message);
        }
    }

    private boolean run(String name, boolean mayRefuse, Consumer<GameContext> callback) {
        CallbackContext context = new CallbackContext(this, name, true);
        boolean returned = false;
        try {
            callback.accept(context);
            returned = true;
        } catch (RuntimeException e) {
            if (mayRefuse && e instanceof Refusal) {
                context.rollBack();
                throw e;
            }
            faults.threw(name, e);
        } finally {
            context.close();
        }
        // A failed callback's changes to the state cannot be undone, so its messages are sent too.
        context.commit();
        matchState.viewsStale |= !hasFixedTicks() && (loaded.hasStageHook || !name.equals("onStageChanged"));
        return returned;
    }
}
