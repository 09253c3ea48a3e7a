package dev.gamebase.load.internal;

import java.time.Duration;
import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * What a run measured. The counts include the warm-up, and the histograms, in microseconds, do not.
 *
 * @param played from the first input to the last answer
 * @param lost inputs whose effect no player received
 * @param missed deliveries that are missing from broadcasts which other players in the room received
 * @param doubled broadcasts that a player received again as a new message
 * @param repeats frames that came again with their old seq, as they may after a takeover
 * @param closed sockets that closed before their match ended
 * @param bytesReceived the frames' payloads, without the headers of WebSocket, TLS and TCP
 * @param sendLateness how late the generator itself was
 * @param cpuShare the share of one core that was used by the generator's threads
 */
public record LoadResult(
        LoadPlan plan,
        Duration played,
        long inputs,
        long lost,
        long missed,
        long doubled,
        long resent,
        long repeats,
        long closed,
        Map<String, Long> errors,
        long framesSent,
        long framesReceived,
        long bytesReceived,
        Histogram latency,
        Histogram sendLateness,
        double cpuShare) {

    public double millis(double percentile) {
        return latency.getValueAtPercentile(percentile) / 1000.0;
    }

    /** Returns whether every input had its effect once, every player heard of it, and every socket lasted. */
    public boolean isClean() {
        return lost == 0 && missed == 0 && doubled == 0 && closed == 0;
    }
}
