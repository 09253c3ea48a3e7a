package dev.gamebase.actor;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.GameStage;
import dev.gamebase.core.MatchOptions;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.ErrorCodes;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The stages of the all-together loop, to be used whole or one by one in a {@link GameMain}. */
public final class Stages {
    private static final Logger LOG = LoggerFactory.getLogger("game");

    private final MatchSession session;
    private final MatchOptions options;
    private final Network network;
    private final GameController game;
    private final Set<Member> connected = new LinkedHashSet<>();

    /** Creates the stages of one match. */
    public Stages(MatchSession session, GameController game) {
        this.session = session;
        this.options = session.options();
        this.network = session.network();
        this.game = game;
    }

    /** Sends the default {@code stage} message, and returns the results by member id. */
    public static CompletableFuture<Map<String, Boolean>> broadcastStage(GameStage stage, int age, Network network) {
        return network.broadcast(
                "stage",
                Json.object().<ObjectNode>set("stage", Json.tree(stage)).put("age", age));
    }

    /** Sends the default {@code enter} message, and returns the results by member id. */
    public static CompletableFuture<Map<String, Boolean>> broadcastMemberEntered(Member member, Network network) {
        return network.broadcast("enter", Map.of("memberId", member.id()));
    }

    /** Drops the members whom a broadcast did not reach, so that one who vanished does not hold the match open. */
    public static void pruneUndelivered(Map<String, Boolean> results, Network network) {
        results.forEach((memberId, delivered) -> {
            if (!delivered) {
                network.drop(memberId);
            }
        });
    }

    /** Runs the wait, running and end stages, and returns why the match ended. */
    public GameEndReason runAllTogether() throws InterruptedException {
        GameEndReason reason;
        try {
            reason = doInStageWait() ? doInStageRunning() : GameEndReason.NOT_ENOUGH_PLAYERS;
        } catch (RuntimeException e) {
            LOG.error("The match ends with an error", e);
            reason = GameEndReason.ERROR;
        }
        doInStageEnd(reason);
        return reason;
    }

    /** Returns the members who are connected, as far as {@link #processEnterLeave} has seen. */
    public Set<Member> connected() {
        return Collections.unmodifiableSet(connected);
    }

    /** Keeps {@link #connected} current and announces entries. Returns false for a message, which it leaves alone. */
    public boolean processEnterLeave(Inbound inbound) {
        if (inbound instanceof Inbound.Enter) {
            connected.add(inbound.member());
            guarded("onMemberEntered", () -> game.onMemberEntered(inbound.member(), network));
        } else if (inbound instanceof Inbound.Leave) {
            connected.remove(inbound.member());
        }
        return !(inbound instanceof Inbound.Message);
    }

    /** Waits until every player is connected or the waiting time is over, and returns whether enough have come. */
    public boolean doInStageWait() throws InterruptedException {
        long everyone = players(session.members());
        Stage stage = new Stage(GameStage.WAIT, options.waitingTime());
        while (players(connected) < everyone && stage.goesOn()) {
            for (Inbound inbound : poll(stage.next())) {
                refuseMessage(inbound, "The match has not started yet");
            }
        }
        return players(connected) >= options.minPlayers().orElse((int) everyone);
    }

    /** Drives the game until it is over or its time has run out. */
    public GameEndReason doInStageRunning() throws InterruptedException {
        Stage stage = new Stage(GameStage.RUNNING, options.runningTime());
        TickPolicy.Fixed fixed = options.tick() instanceof TickPolicy.Fixed policy ? policy : null;
        IntervalTimer pace = new IntervalTimer(stage.began, fixed != null ? fixed.interval() : options.pollInterval());
        IntervalTimer snapshots = new IntervalTimer(stage.began, options.snapshotInterval());
        Instant lastTick = stage.began;
        while (!game.isGameOver()) {
            if (!stage.goesOn()) {
                return GameEndReason.TIMEOUT;
            }
            for (Inbound inbound : poll(stage.next(), pace.next(), snapshots.next())) {
                if (!processEnterLeave(inbound) && process((Inbound.Message) inbound) && fixed == null) {
                    Instant now = session.now();
                    tick(Duration.between(lastTick, now));
                    lastTick = now;
                }
            }
            long owed = pace.take(session.now());
            if (fixed != null) {
                catchUp(fixed, owed);
            }
            if (snapshots.take(session.now()) > 0) {
                guarded("onSnapshot", () -> game.onSnapshot(network));
            }
        }
        return GameEndReason.CLEARED;
    }

    /** Announces the end as often as the options say, and waits out the delay before the drops. */
    public void doInStageEnd(GameEndReason reason) throws InterruptedException {
        RepeatingNetwork ending = new RepeatingNetwork(network);
        guarded("onGameEnd", () -> game.onGameEnd(reason, ending));
        guarded("onStageChanged", () -> game.onStageChanged(GameStage.END, 0, ending));
        for (int round = 1; round < options.endRepeatCount().orElse(1); round++) {
            pause(options.endRepeatInterval());
            ending.repeat();
        }
        pause(options.endDropDelay());
    }

    private void catchUp(TickPolicy.Fixed fixed, long owed) {
        if (owed > fixed.maxCatchUpSteps()) {
            LOG.warn("The loop cannot keep up, and drops {} ticks", owed - fixed.maxCatchUpSteps());
        }
        for (long step = Math.min(owed, fixed.maxCatchUpSteps()); step > 0 && !game.isGameOver(); step--) {
            tick(fixed.interval());
        }
    }

    private void tick(Duration delta) {
        guarded("updateTimeDelta", () -> game.updateTimeDelta(delta, network));
        if (options.snapshotInterval().isZero()) {
            guarded("onSnapshot", () -> game.onSnapshot(network));
        }
    }

    /** Returns whether the game took the message. */
    private boolean process(Inbound.Message message) {
        try {
            if (game.isGameOver()) {
                throw new Refusal(ErrorCodes.NOT_RUNNING, "The match has ended");
            }
            if (message.member().observer()) {
                throw new Refusal(ErrorCodes.NOT_A_PLAYER, "An observer cannot send game messages");
            }
            game.processMessage(message, network);
        } catch (Refusal refusal) {
            network.refuse(message, refusal);
            return false;
        } catch (RuntimeException e) {
            LOG.error("processMessage failed", e);
        }
        return true;
    }

    private void pause(Duration length) throws InterruptedException {
        for (Instant until = session.now().plus(length); session.now().isBefore(until); ) {
            for (Inbound inbound : poll(until)) {
                refuseMessage(inbound, "The match has ended");
            }
        }
    }

    private void refuseMessage(Inbound inbound, String why) {
        if (!processEnterLeave(inbound)) {
            network.refuse((Inbound.Message) inbound, new Refusal(ErrorCodes.NOT_RUNNING, why));
        }
    }

    private List<Inbound> poll(Instant... deadlines) throws InterruptedException {
        return session.pollMessages(Duration.between(session.now(), Collections.min(List.of(deadlines))));
    }

    private static long players(Collection<Member> members) {
        return members.stream().filter(member -> !member.observer()).count();
    }

    private static void guarded(String name, Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException e) {
            LOG.error("{} failed", name, e);
        }
    }

    /** A stage that announces itself for as long as it goes on. */
    private final class Stage {
        final Instant began = session.now();
        private final IntervalTimer announcements = new IntervalTimer(began, options.stageInterval());
        private final GameStage stage;
        private final Instant ends;

        Stage(GameStage stage, Duration length) {
            this.stage = stage;
            this.ends = began.plus(length);
            announce(began);
        }

        boolean goesOn() {
            Instant now = session.now();
            if (now.isBefore(ends) && announcements.take(now) > 0) {
                announce(now);
            }
            return now.isBefore(ends);
        }

        Instant next() {
            return Collections.min(List.of(ends, announcements.next()));
        }

        private void announce(Instant now) {
            int age = (int) Duration.between(began, now).toSeconds();
            guarded("onStageChanged", () -> game.onStageChanged(stage, age, network));
        }
    }
}
