package dev.gamebase.engine.internal;

import java.util.List;

/**
 * One entry of the journal: all that is needed to run a pass again.
 *
 * @param horizon the time up to which deadlines were fired
 * @param seeds the seeds that the pass drew
 * @param seq the room's sequence number afterwards, which shows whether a reapplied pass went the same way
 * @param seatSeq whether each seat numbered its own messages, which release 0.1.0 did not do
 */
public record Pass(List<Timed> events, long horizon, List<String> seeds, long seq, boolean seatSeq) {
    /** An event with the time at which it was queued. */
    public record Timed(long time, Event event) {}
}
