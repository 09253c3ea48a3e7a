package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.Game;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.GameStage;
import dev.gamebase.core.Member;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.TickPolicy;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.Schedule.Job;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomMachine;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The wait and running stages: turns events and deadlines into calls of the game. */
final class StagedMatch<S, M> implements Match {
    private static final List<Job> COLLAPSIBLE = List.of(Job.BOTS, Job.SNAPSHOT, Job.POLL, Job.ANNOUNCE);

    private final GameInvoker<S, M> invoker;
    private final Game<S, M> game;
    private final MatchState matchState;
    private final Schedule schedule;
    private final ViewSender<S> views;
    private final EndStage<S> ending;
    private final Bots<M> bots;
    private long horizon;

    StagedMatch(GameInvoker<S, M> invoker) {
        this.invoker = invoker;
        game = invoker.game;
        matchState = invoker.matchState;
        schedule = new Schedule(invoker);
        views = new ViewSender<>(invoker);
        ending = new EndStage<>(invoker, schedule, views);
        bots = new Bots<>(invoker, views);
    }

    static OutboundMessage stageMessage(GameStage stage, int age) {
        return OutboundMessage.of(
                "stage",
                Json.object().<ObjectNode>set("stage", Json.tree(stage)).put("age", age));
    }

    MatchState matchState() {
        return matchState;
    }

    void open() {
        invoker.replay.header();
        if (!invoker.createState()) {
            ending.begin(GameEndReason.ERROR);
            return;
        }
        // The game hears of those who are here already as it would of any other. The default message would be no news.
        for (Member member : invoker.members()) {
            if (invoker.loaded.hasEnterHook && matchState.connected.contains(member.id())) {
                invoker.call("onMemberEntered", (state, context) -> game.onMemberEntered(state, member, context));
            }
        }
        if (matchState.inLobby || connectedPlayers() == invoker.players().size()) {
            run();
        } else {
            beginStage(GameStage.WAIT, invoker.options.waitingTime());
        }
    }

    @Override
    public void beginPass(long horizon) {
        this.horizon = horizon;
        skipBacklog(horizon);
    }

    void skipBacklog(long until) {
        long ticks = schedule.skipBacklog(Job.TICK, until);
        long skipped = ticks;
        for (Job job : COLLAPSIBLE) {
            skipped += schedule.skipBacklog(job, until);
        }
        if (ticks > 0) {
            invoker.faults.droppedTicks(ticks);
        }
        if (skipped > 0) {
            invoker.replay.skip(until);
        }
    }

    @Override
    public void enter(Member member) {
        advanceClock();
        if (!member.equals(matchState.members.put(member.id(), member))) {
            matchState.departed.remove(member.id());
            invoker.membersChanged();
        }
        matchState.connected.add(member.id());
        if (matchState.stage == GameStage.END) {
            ending.repeatFor(member);
            return;
        }
        invoker.replay.enter(member);
        invoker.call("onMemberEntered", (state, context) -> game.onMemberEntered(state, member, context));
        matchState.viewsStale = true;
        if (matchState.stage == GameStage.WAIT
                && connectedPlayers() == invoker.players().size()) {
            run();
            return;
        }
        if (matchState.stage == GameStage.RUNNING && member.bot() && !matchState.due.containsKey(Job.BOTS)) {
            schedule.restart(Job.BOTS);
        }
        tellStage(member);
        settle();
    }

    @Override
    public void disconnect(String memberId) {
        Member member = matchState.members.get(memberId);
        if (matchState.connected.remove(memberId) && member != null && begins("disconnect", member)) {
            invoker.call("onMemberDisconnected", (state, context) -> game.onMemberDisconnected(state, member, context));
            settle();
        }
    }

    @Override
    public void leave(String memberId) {
        Member member = matchState.members.get(memberId);
        if (member != null && begins("leave", member)) {
            matchState.members.remove(memberId);
            matchState.connected.remove(memberId);
            if (!member.observer() && matchState.departed.size() < MatchStart.MAX_MEMBERS) {
                matchState.departed.put(memberId, member);
            }
            invoker.membersChanged();
            invoker.call("onMemberLeft", (state, context) -> game.onMemberLeft(state, member, context));
            settle();
        }
    }

    @Override
    public void undelivered(String memberId) {
        Member member = matchState.members.get(memberId);
        if (member != null && matchState.connected.contains(memberId) && begins("undelivered", member)) {
            invoker.call("onUndelivered", (state, context) -> game.onUndelivered(state, member, context));
            if (invoker.options.dropUndeliveredConnections() && invoker.room.isConnected(memberId)) {
                invoker.room.drop(memberId, "dropped");
            }
            settle();
        }
    }

    @Override
    public void message(String memberId, String type, JsonNode body) {
        Member from = matchState.members.get(memberId);
        if (from == null || from.observer()) {
            throw new Refusal(ErrorCodes.NOT_A_PLAYER, "Only the players of this match can send game messages");
        }
        if (matchState.stage != GameStage.RUNNING) {
            throw new Refusal(
                    ErrorCodes.NOT_RUNNING,
                    matchState.stage == GameStage.WAIT ? "The match has not started yet" : "The match has ended");
        }
        M message = invoker.loaded.messages.decode(type, body);
        long before = matchState.now;
        advanceClock();
        invoker.replay.message(memberId, type, invoker.loaded.messages.knownFields(type, body));
        try {
            apply(from, message);
        } catch (Refusal refusal) {
            matchState.now = before;
            throw refusal;
        }
    }

    @Override
    public void sync(String memberId) {
        Member member = matchState.members.get(memberId);
        if (member != null && matchState.stage == GameStage.END) {
            ending.repeatFor(member);
        } else if (member != null) {
            tellStage(member);
            views.send(List.of(member));
        }
    }

    @Override
    public void end(GameEndReason reason) {
        if (matchState.stage != GameStage.END) {
            advanceClock();
            invoker.replay.stop(reason);
            ending.begin(reason);
        }
    }

    @Override
    public long nextDeadline() {
        return schedule.at(schedule.next());
    }

    @Override
    public void fire() {
        Job job = schedule.next();
        long at = schedule.at(job);
        if (at == RoomMachine.NEVER) {
            return;
        }
        matchState.now = Math.max(matchState.now, at);
        matchState.fired++;
        schedule.done(job);
        switch (job) {
            case TIMER -> fireTimer();
            case TICK -> {
                matchState.viewsStale = true;
                tick(((TickPolicy.Fixed) invoker.options.tick()).interval());
            }
            case BOTS -> bots.act(this::apply);
            case SNAPSHOT -> {
                invoker.call("onSnapshot", game::onSnapshot);
                settle();
            }
            case POLL -> settle();
            case STAGE_OVER -> stageOver();
            case ANNOUNCE -> {
                announce();
                if (invoker.loaded.hasStageHook) {
                    settle();
                }
            }
            case END_STEP -> ending.step();
        }
    }

    @Override
    public void endPass() {
        views.sendIfStale();
    }

    @Override
    public Optional<Outcome> outcome() {
        return Optional.ofNullable(matchState.outcome);
    }

    @Override
    public boolean ended() {
        return matchState.outcome != null && matchState.due.isEmpty();
    }

    @Override
    public JsonNode save() {
        return invoker.loaded.save(matchState, invoker.state);
    }

    @Override
    public @Nullable Object gameState() {
        return invoker.state;
    }

    private void advanceClock() {
        matchState.now = Math.max(matchState.now, invoker.room.now());
    }

    /** Returns whether the game is still there to hear of a member's event, which then has its replay line. */
    private boolean begins(String kind, Member member) {
        if (matchState.stage == GameStage.END) {
            return false;
        }
        advanceClock();
        invoker.replay.memberEvent(kind, member.id());
        return true;
    }

    private void apply(Member from, M message) {
        invoker.process(from, message);
        if (invoker.hasFixedTicks()) {
            settle();
        } else {
            tick(Duration.ofMillis(matchState.now - matchState.lastTickAt));
        }
    }

    private void tick(Duration delta) {
        matchState.lastTickAt = matchState.now;
        invoker.call("updateTimeDelta", (state, context) -> game.updateTimeDelta(state, delta, context));
        if (invoker.loaded.hasSnapshotHook && invoker.options.snapshotInterval().isZero()) {
            invoker.call("onSnapshot", game::onSnapshot);
        }
        settle();
    }

    private void fireTimer() {
        Timers.Timer timer = matchState.timers.pending().get(0);
        matchState.timers = matchState.timers.without(timer.name());
        invoker.haste = timer.haste();
        invoker.call("onTimer", (state, context) -> game.onTimer(state, timer.name(), context));
        invoker.haste = 0;
        matchState.viewsStale = true;
        settle();
    }

    private void stageOver() {
        if (matchState.stage == GameStage.RUNNING) {
            ending.begin(GameEndReason.TIMEOUT);
        } else if (connectedPlayers()
                >= invoker.options.minPlayers().orElse(invoker.players().size())) {
            run();
        } else {
            ending.begin(GameEndReason.NOT_ENOUGH_PLAYERS);
        }
    }

    private void run() {
        beginStage(GameStage.RUNNING, invoker.options.runningTime());
        matchState.hasRun = true;
        matchState.lastTickAt = matchState.now;
        matchState.viewsStale = true;
        schedule.restart(Job.TICK);
        schedule.restart(Job.SNAPSHOT);
        if (invoker.players().stream().anyMatch(Member::bot)) {
            schedule.restart(Job.BOTS);
        }
        if (!invoker.call("onStart", game::onStart)) {
            ending.begin(GameEndReason.ERROR);
            return;
        }
        settle();
        // A late pass can hold both the start of the stage and a backlog of it.
        skipBacklog(horizon);
    }

    private void beginStage(GameStage stage, Duration length) {
        matchState.stage = stage;
        matchState.stageBeganAt = matchState.now;
        schedule.after(Job.STAGE_OVER, length);
        schedule.restart(Job.ANNOUNCE);
        announce();
    }

    private void announce() {
        int age = ageAt(matchState.now);
        invoker.call("onStageChanged", (state, context) -> game.onStageChanged(state, matchState.stage, age, context));
    }

    /** Where a stage is announced only once, a member who missed that would never learn of it. */
    private void tellStage(Member member) {
        if (invoker.options.stageInterval().isZero() && !invoker.loaded.hasStageHook) {
            invoker.send(new MatchState.Send(member.id(), stageMessage(matchState.stage, ageAt(invoker.room.now()))));
        }
    }

    /** Follows each event that the game has seen. */
    private void settle() {
        if (matchState.stage == GameStage.RUNNING) {
            schedule.restart(Job.POLL);
            invoker.verdict().ifPresentOrElse(ending::begin, () -> invoker.replay.checkIfDue(views));
        }
    }

    private int ageAt(long time) {
        return (int) ((time - matchState.stageBeganAt) / 1000);
    }

    private long connectedPlayers() {
        return invoker.players().stream()
                .filter(player -> matchState.connected.contains(player.id()))
                .count();
    }
}
