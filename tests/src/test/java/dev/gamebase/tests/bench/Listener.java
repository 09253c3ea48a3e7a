package dev.gamebase.tests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.load.internal.LoadCounters;
import dev.gamebase.load.internal.LoadPlayer;
import dev.gamebase.load.internal.LoadTarget;
import io.netty.buffer.ByteBuf;
import java.net.URI;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A plain connection that sends nothing, and notes when each tick's view arrives. */
final class Listener extends LoadPlayer {
    private static final Pattern TICK = Pattern.compile("\"tick\":(\\d+)");

    /** From a tick's number to {@link System#nanoTime}. Read it once the run is closed. */
    final NavigableMap<Long, Long> arrivals = new TreeMap<>();

    private Listener(LoadCounters tally, int index, URI url) {
        super(tally, index, url, "");
    }

    /** Returns a target of one match, whose listeners go into the list. */
    static LoadTarget match(Stack stack, String id, String game, ObjectNode options, List<Listener> listeners) {
        return (room, plan, tally) -> {
            stack.startMatch(id, game, plan.players(), options);
            for (int seat = 0; seat < plan.players(); seat++) {
                URI url = URI.create(stack.socketUrl + "?x-game-id=" + id + "&x-member-id=" + id + "-" + seat);
                listeners.add(new Listener(tally, tally.player(room, seat), url));
            }
            return List.copyOf(listeners);
        };
    }

    @Override
    protected void play(int n, long now) {}

    @Override
    protected void received(ByteBuf frame, long now) {
        String text = frame.toString(UTF_8);
        Matcher tick = TICK.matcher(text);
        if (tick.find()) {
            arrivals.putIfAbsent(Long.parseLong(tick.group(1)), now);
        } else if (text.contains("\"running\"")) {
            started();
        }
    }
}
