package dev.gamebase.load.internal;

import java.net.URI;
import java.util.Map;

/** Plays {@code echo}, whose broadcasts show what became of each input. */
final class EchoPlayer extends MatchPlayer {
    private final Map<String, Integer> seats;

    EchoPlayer(LoadCounters counters, int index, URI url, String token, boolean reliable, Map<String, Integer> seats) {
        super(counters, index, url, token, reliable);
        this.seats = seats;
    }

    @Override
    protected void play(int n, long now) {
        counters.broadcastSent();
        send("{\"type\":\"say\",\"n\":" + n + "}", n, now);
    }

    @Override
    void onGameMessage(ServerMessage message, byte[] frame, long now) {
        Integer seat = seats.get(message.word);
        if (seat != null && message.number >= 0 && message.type.equals("said")) {
            counters.heard(index, seat, (int) message.number, now);
        }
    }

    @Override
    protected boolean finish(long now) {
        send("{\"type\":\"finish\"}", 0, now);
        return true;
    }
}
