package dev.gamebase.load.internal;

import dev.gamebase.core.internal.room.ErrorCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Formats the result of a run as text. */
final class LoadReport {
    private LoadReport() {}

    static String of(LoadResult result, boolean echo, boolean reliable) {
        AwsCost cost = AwsCost.of(result);
        List<String> lines = new ArrayList<>();
        if (echo) {
            lines.add(line(
                    "Inputs",
                    "%,d sent, %,d lost, %,d doubled; %,d broadcasts missed by a player",
                    result.inputs(),
                    result.lost(),
                    result.doubled(),
                    result.missed()));
        } else if (reliable) {
            lines.add(line("Inputs", "%,d sent, %,d never acknowledged", result.inputs(), result.lost()));
        } else {
            lines.add(
                    line("Inputs", "%,d sent; without acks a bot's inputs are not followed or timed", result.inputs()));
        }
        if (result.latency().getTotalCount() > 0) {
            lines.add(line(
                    "Latency",
                    "p50 %.2f  p90 %.2f  p99 %.2f  p99.9 %.2f  max %.2f ms, from the scheduled send to the %s",
                    result.millis(50),
                    result.millis(90),
                    result.millis(99),
                    result.millis(99.9),
                    result.millis(100),
                    echo ? "broadcast" : "ack"));
        }
        lines.add(line(
                "Frames",
                "%,d sent, %,d received; %,d inputs resent, %,d messages repeated, %,d sockets closed",
                result.framesSent(),
                result.framesReceived(),
                result.resent(),
                result.repeats(),
                result.closed()));
        lines.add(line(
                "Data",
                "%,d bytes received, %,.0f a second for each player",
                result.bytesReceived(),
                result.bytesReceived()
                        * 1000.0
                        / Math.max(1, result.played().toMillis())
                        / result.plan().connections()));
        if (!result.errors().isEmpty()) {
            lines.add(line("Errors", "%s", result.errors()));
        }
        if (result.errors().containsKey(ErrorCodes.RATE_LIMITED)) {
            lines.add(line("", "--rate is over the server's limits.inputsPerSecond"));
        }
        lines.add(line(
                "Generator",
                "%.0f%% of a core; its sends were late by %.2f ms at p99",
                result.cpuShare() * 100,
                result.sendLateness().getValueAtPercentile(99) / 1000.0));
        lines.add(line(
                "On AWS",
                "%,.0f messages, %,.1f connection minutes, %,.0f invocations, %,.1f GB-seconds, %,.4f GB sent",
                cost.messages(),
                cost.connectionMinutes(),
                cost.invocations(),
                cost.routeGbSeconds() + cost.actorGbSeconds(),
                cost.gigabytesOut()));
        lines.add(line(
                "",
                "$%.4f through API Gateway, or $%.3f a room-hour; the template's defaults allow %,d such rooms",
                cost.throughApiGateway(),
                cost.throughApiGateway() / cost.roomHours(),
                cost.roomsWithinQuotas()));
        lines.add(line(
                "",
                "$%.4f through the gateway process, or $%.3f a room-hour, plus its host",
                cost.throughGateway(),
                cost.throughGateway() / cost.roomHours()));
        lines.add(line("Prices", "%s", AwsCost.PRICES));
        lines.add(line("Assumed", "%s; Redis and NAT are extra", AwsCost.MODEL));
        return String.join(System.lineSeparator(), lines);
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not a dependency.
    private static String line(String label, String format, Object... values) {
        return String.format(Locale.ROOT, "%-10s ", label) + String.format(Locale.ROOT, format, values);
    }
}
