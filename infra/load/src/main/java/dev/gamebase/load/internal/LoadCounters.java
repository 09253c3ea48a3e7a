package dev.gamebase.load.internal;

import java.time.Duration;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Map;
import java.util.TreeMap;
import org.HdrHistogram.Histogram;

/**
 * A run's schedule and counts, for its one network thread. The inputs of all players are evenly spaced: slot {@code k}
 * is input {@code k / connections} of player {@code k % connections}, and neighbouring players are in different rooms.
 */
public final class LoadCounters {
    private static final int MAX_ERROR_CODES = 32;

    final Histogram latency = new Histogram(3);
    final Histogram sendLateness = new Histogram(3);
    final Histogram recent = new Histogram(2);
    final Map<String, Long> errors = new TreeMap<>();
    long framesSent;
    long framesReceived;
    long bytesReceived;
    long resent;
    long repeats;
    long closed;
    long worstNanos;
    long inputs;
    long confirmed;

    private final LoadPlan plan;
    private final double slotNanos;
    /** The inputs that each player has received, indexed by the receiver and the sender's seat. */
    private final BitSet[] heard;
    /** The inputs of each sender that at least one player in its room has received. */
    private final BitSet[] applied;

    private long start;
    private long broadcasts;
    private long deliveries;
    private long doubled;

    LoadCounters(LoadPlan plan) {
        this.plan = plan;
        slotNanos = 1e9 / (plan.rate() * plan.connections());
        heard = new BitSet[plan.connections() * plan.players()];
        applied = new BitSet[plan.connections()];
        Arrays.setAll(heard, i -> new BitSet(0));
        Arrays.setAll(applied, i -> new BitSet(0));
    }

    /** Returns a player's number in the run. */
    public int player(int room, int seat) {
        return seat * plan.rooms() + room;
    }

    /** Counts an input that every player in the sender's room must receive. */
    public void broadcastSent() {
        inputs++;
        broadcasts++;
    }

    /** Records that a player received input {@code n} from a seat in its room. */
    public void heard(int receiver, int fromSeat, int n, long now) {
        BitSet seen = heard[receiver * plan.players() + fromSeat];
        if (seen.get(n)) {
            doubled++;
            return;
        }
        seen.set(n);
        deliveries++;
        int sender = player(receiver % plan.rooms(), fromSeat);
        if (!applied[sender].get(n)) {
            applied[sender].set(n);
            confirmed++;
        }
        time(sender, n, now);
    }

    /** Counts an error by its code. */
    public void error(String code) {
        errors.merge(errors.size() < MAX_ERROR_CODES || errors.containsKey(code) ? code : "other", 1L, Long::sum);
    }

    void begin(long nanos) {
        start = nanos;
        // Frames from filling the rooms are not counted, because they would distort the rates behind the cost estimate.
        framesSent = 0;
        framesReceived = 0;
        bytesReceived = 0;
    }

    long slotTime(long slot) {
        return start + (long) (slot * slotNanos);
    }

    long slots() {
        return (long) Math.ceil(plan.warmUp().plus(plan.duration()).toNanos() / slotNanos);
    }

    boolean isMeasured(long slotTime) {
        return slotTime - start >= plan.warmUp().toNanos();
    }

    /**
     * Measures latency from the time at which the input was due, so that a generator that falls behind cannot hide a
     * delay.
     */
    void time(int sender, long n, long now) {
        long due = slotTime(n * plan.connections() + sender);
        long nanos = Math.max(0, now - due);
        recent.recordValue(nanos / 1000);
        worstNanos = Math.max(worstNanos, nanos);
        if (isMeasured(due)) {
            latency.recordValue(nanos / 1000);
        }
    }

    boolean isSettled() {
        return confirmed >= inputs && deliveries >= broadcasts * plan.players();
    }

    LoadResult result(Duration played, double cpuShare) {
        long missed = broadcasts == 0 ? 0 : confirmed * plan.players() - deliveries;
        return new LoadResult(
                plan,
                played,
                inputs,
                inputs - confirmed,
                missed,
                doubled,
                resent,
                repeats,
                closed,
                new TreeMap<>(errors),
                framesSent,
                framesReceived,
                bytesReceived,
                latency.copy(),
                sendLateness.copy(),
                cpuShare);
    }
}
