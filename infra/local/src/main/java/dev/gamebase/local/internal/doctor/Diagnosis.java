package dev.gamebase.local.internal.doctor;

import java.net.URI;

/** A failed step: what was seen, its likely cause and the remedy. */
final class Diagnosis extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String cause;
    final String remedy;

    Diagnosis(String seen, String cause, String remedy) {
        super(seen, null, false, false);
        this.cause = cause;
        this.remedy = remedy;
    }

    static Diagnosis unreachable(URI url, Throwable failure) {
        return new Diagnosis(
                "No answer from " + url.getHost() + ": " + failure,
                "The address is wrong, or nothing serves it.",
                "Copy WebSocketUrl and HttpUrl from the stack's outputs, and check your own network and proxy.");
    }

    /** Explains the statuses that mean the same on every route. */
    static Diagnosis ofStatus(String what, int status, String body) {
        String seen = what + " got " + status
                + (body.isBlank() ? "" : ": " + body.lines().findFirst().orElse(""));
        return switch (status) {
            case 403, 404 ->
                new Diagnosis(
                        seen,
                        "The URL names another API or stage, or the stack lacks this route.",
                        "Copy both URLs from the stack's outputs. WebSocketUrl ends in /live, and HttpUrl has no path.");
            case 429 ->
                new Diagnosis(
                        seen,
                        "A rate limit or the API's throttle was reached.",
                        "Wait a minute. If it lasts, raise SocketRequestsPerSecond or HttpRequestsPerSecond.");
            case 503 ->
                new Diagnosis(
                        seen,
                        "The function cannot reach Redis or read a secret, or Lambda throttles it.",
                        "Read the warning in the stack's log group. Check the Redis URL (rediss://), the security groups and NAT, and the account's concurrency.");
            default ->
                new Diagnosis(
                        seen,
                        "The function crashed, timed out or could not start.",
                        "Read the error in the stack's log group. A function in a VPC without NAT times out.");
        };
    }
}
