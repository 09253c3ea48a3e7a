package dev.gamebase.load.internal;

import java.io.IOException;
import java.util.List;

/** A server under load. */
public interface LoadTarget {
    /** Makes a room, and returns its players in the order of their seats, not yet connected. */
    List<LoadPlayer> openRoom(int room, LoadPlan plan, LoadCounters counters) throws IOException, InterruptedException;
}
