package dev.gamebase.load.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.Bot;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.LoadedGame;
import java.net.URI;
import java.util.concurrent.ThreadLocalRandom;

/** Plays a game with its bot. Inputs are timed by their acks, so they are not timed in plain mode. */
final class BotPlayer extends MatchPlayer {
    private final LoadedGame game;
    private final Bot<?> bot;
    private final String memberId;
    private byte[] viewFrame = new byte[0];
    private int viewFrom;
    private int viewTo;
    private int waiting;

    BotPlayer(
            LoadCounters counters,
            int index,
            URI url,
            String token,
            boolean reliable,
            LoadedGame game,
            String memberId) {
        super(counters, index, url, token, reliable);
        this.game = game;
        this.bot = game.game().bot().orElseThrow();
        this.memberId = memberId;
    }

    @Override
    protected void play(int n, long now) {
        if (hasEnded()) {
            return;
        }
        // A view is parsed only here, because most views are replaced before the bot's next move.
        JsonNode view = viewTo > viewFrom
                ? Json.read(new String(viewFrame, viewFrom, viewTo - viewFrom, UTF_8))
                : Json.MAPPER.missingNode();
        bot.act(view, memberId, ThreadLocalRandom.current()).ifPresent(message -> {
            send(game.encode(message).toString(), n, now);
            counters.inputs++;
            if (isReliable()) {
                waiting++;
            } else {
                counters.confirmed++;
            }
        });
    }

    @Override
    void onGameMessage(ServerMessage message, byte[] frame, long now) {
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
            counters.confirmed++;
            counters.time(index, n, now);
        }
    }

    @Override
    void matchEnded() {
        // An input that was still on its way when the match ended gets no ack, and is not lost.
        counters.confirmed += waiting;
        waiting = 0;
    }
}
