package dev.gamebase.load.internal;

import java.time.Duration;

/**
 * What a run's traffic would cost on AWS, without the fixed costs of Redis, NAT and a gateway's host. Frames, bytes
 * and connection time are counted. Lambda's time is not visible to a client, so it is modelled: each room's actor is awake
 * throughout, and each route invocation takes {@link #ROUTE_SECONDS}.
 */
public record AwsCost(
        double messages,
        double connectionMinutes,
        double invocations,
        double routeGbSeconds,
        double actorGbSeconds,
        double gigabytesOut) {
    public static final String PRICES = "$1.00 per million messages, $0.25 per million connection minutes, "
            + "$0.20 per million invocations, $0.0000133 per GB-second, $0.09 per GB sent";
    public static final String MODEL =
            "an actor of 1,769 MB awake throughout; a route of 1,024 MB for 5 ms; 80 bytes of headers a frame";
    /** The template's default throttle of the WebSocket API, posts included. */
    public static final int REQUESTS_PER_SECOND = 2500;
    /** Lambda's default quota for an account and region. */
    public static final int CONCURRENT_EXECUTIONS = 1000;

    /** Lambda also limits the synchronous invocations a second, to this many for each unit of concurrency. */
    private static final int INVOCATIONS_PER_EXECUTION = 10;

    private static final double PER_MESSAGE = 1.00 / 1e6;
    private static final double PER_CONNECTION_MINUTE = 0.25 / 1e6;
    private static final double PER_INVOCATION = 0.20 / 1e6;
    private static final double PER_GB_SECOND = 0.0000133;
    private static final double PER_GB_OUT = 0.09;

    /** The headers of WebSocket (2 to 4), TLS (22 to 29), and TCP with IP (52), for a frame in a packet of its own. */
    private static final int FRAME_OVERHEAD_BYTES = 80;

    private static final double ACTOR_GB = 1769 / 1024.0;
    private static final double ROUTE_GB = 1;
    private static final double ROUTE_SECONDS = 0.005;

    public static AwsCost of(LoadResult result) {
        return of(result.plan(), result.framesSent(), result.framesReceived(), result.bytesReceived(), result.played());
    }

    static AwsCost of(LoadPlan plan, long framesSent, long framesReceived, long bytesReceived, Duration time) {
        double seconds = time.toMillis() / 1000.0;
        double routes = (double) framesSent + 2 * plan.connections();
        return new AwsCost(
                (double) framesSent + framesReceived,
                plan.connections() * seconds / 60,
                routes + plan.rooms(),
                routes * ROUTE_SECONDS * ROUTE_GB,
                plan.rooms() * seconds * ACTOR_GB,
                (bytesReceived + framesReceived * FRAME_OVERHEAD_BYTES) / (double) (1L << 30));
    }

    public double throughApiGateway() {
        return messages * PER_MESSAGE
                + connectionMinutes * PER_CONNECTION_MINUTE
                + invocations * PER_INVOCATION
                + routeGbSeconds * PER_GB_SECOND
                + throughGateway();
    }

    /** Returns the cost of the actors and of data transfer alone, because the gateway process runs the routes itself. */
    public double throughGateway() {
        return actorGbSeconds * PER_GB_SECOND + dataTransfer();
    }

    public double dataTransfer() {
        return gigabytesOut * PER_GB_OUT;
    }

    public double roomHours() {
        return actorGbSeconds / ACTOR_GB / 3600;
    }

    /** Returns how many such rooms the template's throttle and the default quotas allow at once through API Gateway. */
    public int roomsWithinQuotas() {
        double roomSeconds = roomHours() * 3600;
        double executions = Math.max(
                1 + routeGbSeconds / ROUTE_GB / roomSeconds, invocations / roomSeconds / INVOCATIONS_PER_EXECUTION);
        return (int) Math.min(REQUESTS_PER_SECOND / (messages / roomSeconds), CONCURRENT_EXECUTIONS / executions);
    }
}
