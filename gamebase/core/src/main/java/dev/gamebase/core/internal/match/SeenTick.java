package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.TickPolicy;

/** The tick that a message's sender was looking at. The client claims it, and the match bounds the claim. */
public final class SeenTick {
    /** The message's field. No record can have a component of this name. */
    public static final String FIELD = "sys.tick";

    private SeenTick() {}

    /** Returns how many ticks the sender was behind, within the game's bound. Without a usable claim that is 0. */
    static long behind(GameInvoker<?, ?> invoker, JsonNode body) {
        JsonNode claim = body.path(FIELD);
        if (!claim.isNumber() || !(invoker.options.tick() instanceof TickPolicy.Fixed fixed)) {
            return 0;
        }
        long now = invoker.matchState.ticks;
        long most = Math.min(now, invoker.loaded.spec().maxRewind().dividedBy(fixed.interval()));
        return (long) Math.max(0, Math.min((double) most, (double) now - claim.doubleValue()));
    }

    /** Adds the bounded claim to the fields that a replay keeps of a message. */
    static ObjectNode withClaim(ObjectNode fields, GameInvoker<?, ?> invoker) {
        return invoker.ticksBehind == 0 ? fields : fields.put(FIELD, invoker.matchState.ticks - invoker.ticksBehind);
    }
}
