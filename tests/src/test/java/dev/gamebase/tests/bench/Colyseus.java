package dev.gamebase.tests.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.load.internal.LoadCounters;
import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadPlayer;
import dev.gamebase.load.internal.LoadTarget;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** Colyseus in Node, and enough of its protocol for the generator that also loads Gamebase. */
final class Colyseus implements Server, LoadTarget {
    /** Colyseus needs Node 22 or later. */
    static final String NODE = System.getenv().getOrDefault("BENCH_NODE", "node");

    private static final int JOIN_ROOM = 10;
    private static final int ROOM_DATA = 13;

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    final int port = Child.freePort();
    private final Child node;

    Colyseus(Run run) throws Exception {
        this(run, false);
    }

    Colyseus(Run run, boolean compress) throws Exception {
        String script = Run.ROOT.resolve("tests/bench/colyseus-server.js").toString();
        node = new Child(
                run,
                "colyseus",
                List.of(NODE, script, Integer.toString(port), compress ? "compress" : ""),
                Map.of("NODE_ENV", "production"));
        node.awaitOutput("Ready: ");
    }

    static boolean isInstalled() {
        return Files.isDirectory(Run.ROOT.resolve("tests/bench/node_modules/@colyseus/core"));
    }

    @Override
    public LoadTarget echo() {
        return this;
    }

    @Override
    public List<LoadPlayer> openRoom(int room, LoadPlan plan, LoadCounters counters)
            throws IOException, InterruptedException {
        Map<String, Integer> seats = new HashMap<>();
        List<LoadPlayer> players = new ArrayList<>();
        String method = "create/echo";
        for (int seat = 0; seat < plan.players(); seat++) {
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + port + "/matchmake/" + method))
                    .header("content-type", "application/json")
                    .POST(HttpRequest.BodyPublishers.ofString("{}"))
                    .build();
            JsonNode reservation = Json.read(
                    http.send(request, HttpResponse.BodyHandlers.ofString()).body());
            String roomId = reservation.path("roomId").asText();
            String sessionId = reservation.path("sessionId").asText();
            URI url = URI.create(Run.text(
                    "ws://127.0.0.1:%d/%s/%s?sessionId=%s",
                    port, reservation.path("processId").asText(), roomId, sessionId));
            seats.put(sessionId, seat);
            players.add(new Client(counters, counters.player(room, seat), url, seats));
            method = "joinById/" + roomId;
        }
        return players;
    }

    @Override
    public Duration cpu() {
        return node.cpu();
    }

    @Override
    public void close() {
        node.close();
    }

    /** A frame is a code, then the message's type and its payload in MessagePack. */
    private static final class Client extends LoadPlayer {
        /** The type "say" and the map {n: ...}, up to the four bytes of the number. */
        private static final byte[] SAY = HexFormat.of().parseHex("0d" + "a3736179" + "81" + "a16e" + "ce");

        private final Map<String, Integer> seats;

        Client(LoadCounters counters, int index, URI url, Map<String, Integer> seats) {
            super(counters, index, url, "");
            this.seats = seats;
        }

        @Override
        protected void play(int n, long now) {
            counters.broadcastSent();
            write(new BinaryWebSocketFrame(ByteBufAllocator.DEFAULT
                    .buffer(SAY.length + 4)
                    .writeBytes(SAY)
                    .writeInt(n)));
        }

        @Override
        protected void received(ByteBuf frame, long now) {
            int code = frame.readUnsignedByte();
            if (code == JOIN_ROOM) {
                write(new BinaryWebSocketFrame(Unpooled.buffer(1).writeByte(JOIN_ROOM)));
                started();
            } else if (code == ROOM_DATA && shortString(frame).equals("said")) {
                // A map's header has one byte, or three. Its fields come as the server wrote them: from, n, count.
                frame.skipBytes(frame.readUnsignedByte() == 0xde ? 2 : 0);
                shortString(frame);
                int seat = seats.get(shortString(frame));
                shortString(frame);
                counters.heard(index, seat, number(frame), now);
            }
        }

        private static String shortString(ByteBuf frame) {
            return frame.readCharSequence(frame.readByte() & 0x1f, UTF_8).toString();
        }

        private static int number(ByteBuf frame) {
            int first = frame.readUnsignedByte();
            return switch (first) {
                case 0xcc -> frame.readUnsignedByte();
                case 0xcd -> frame.readUnsignedShort();
                case 0xce -> frame.readInt();
                default -> first;
            };
        }
    }
}
