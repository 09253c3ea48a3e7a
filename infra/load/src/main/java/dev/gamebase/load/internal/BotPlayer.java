package dev.gamebase.load.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Bot;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.LoadedGame;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;

/** Plays a game through its bot. Only an ack shows what became of an input, so plain mode is not timed. */
final class BotPlayer extends MatchPlayer {
    private final LoadedGame rules;
    private final Bot<?> bot;
    private final String memberId;
    private byte[] viewFrame = new byte[0];
    private int viewFrom;
    private int viewTo;
    private int waiting;

    BotPlayer(
            LoadCounters tally, int index, URI url, String token, boolean reliable, LoadedGame rules, String memberId) {
        super(tally, index, url, token, reliable);
        this.rules = rules;
        this.bot = rules.game().bot().orElseThrow();
        this.memberId = memberId;
    }

    @Override
    protected void play(int n, long now) {
        if (hasEnded()) {
            return;
        }
        // Most views are replaced before the bot looks, so they are parsed only here.
        JsonNode view = viewTo > viewFrom
                ? Json.read(new String(viewFrame, viewFrom, viewTo - viewFrom, UTF_8))
                : Json.MAPPER.missingNode();
        bot.act(view, memberId, ThreadLocalRandom.current()).ifPresent(message -> {
            send(rules.encode(message).toString(), n, now);
            tally.inputs++;
            if (isReliable()) {
                waiting++;
            } else {
                tally.confirmed++;
            }
        });
    }

    @Override
    void heard(ServerMessage message, byte[] frame, long now) {
        if (message.type.equals("view")) {
            viewFrame = frame;
            viewFrom = message.payloadFrom;
            viewTo = message.payloadTo;
        }
    }

    @Override
    void acknowledged(int n, long now) {
        if (waiting > 0) {
            waiting--;
            tally.confirmed++;
            tally.time(index, n, now);
        }
    }

    @Override
    void matchEnded() {
        // An input that crossed the end of its match is owed no answer.
        tally.confirmed += waiting;
        waiting = 0;
    }
}
