package dev.gamebase.local.internal.lambda;

import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** Makes ids for requests and messages. They are not secrets, so they need no secure generator. */
public final class RequestIds {
    private RequestIds() {}

    public static String next() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        return new UUID(random.nextLong(), random.nextLong()).toString();
    }
}
