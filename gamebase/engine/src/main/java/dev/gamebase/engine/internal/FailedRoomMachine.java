package dev.gamebase.engine.internal;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.GameEndReason;
import dev.gamebase.core.GameResult;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.match.MatchStart;
import dev.gamebase.core.internal.room.ChoreKind;
import dev.gamebase.core.internal.room.ErrorCodes;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.core.internal.room.OutboundMessage;
import dev.gamebase.core.internal.room.RoomContext;
import dev.gamebase.core.internal.room.RoomMachine;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for a machine that cannot be restored. All that it can do is end the room with {@code error}. */
final class FailedRoomMachine implements RoomMachine {
    private static final String NOTE = "The room failed";

    private final RoomContext context;
    private JsonNode summary;
    private @Nullable Runnable ending;

    FailedRoomMachine(RoomId id, JsonNode start, long createdAt, Set<String> members, RoomContext context) {
        this.context = context;
        this.summary = Json.object();
        this.ending = () -> {
            List<String> everyone = List.copyOf(members);
            if (id.lobby()) {
                summary = Json.object()
                        .put("code", id.id())
                        .put("game", start.path("game").asText())
                        .put("phase", "DISBANDED")
                        .put("live", false)
                        .put("endReason", "SERVER")
                        .put("endNote", NOTE)
                        .put("createdAt", createdAt)
                        .put("endTime", context.now());
                context.send(
                        everyone,
                        OutboundMessage.of(
                                "lobby.ended",
                                Json.object().put("reason", "SERVER").put("note", NOTE)));
                everyone.forEach(context::unseat);
                context.chore(ChoreKind.LISTING, Json.object());
                context.chore(ChoreKind.RECORD_LOBBY, summary);
            } else {
                summary = MatchRecords.of(
                        MatchStart.fromJson(start), GameEndReason.ERROR, GameResult.none(), createdAt, context.now());
                context.send(everyone, Frames.endStage());
                everyone.forEach(memberId -> context.drop(memberId, "error"));
                context.recordMatch(summary);
            }
        };
    }

    private FailedRoomMachine(JsonNode summary, RoomContext context) {
        this.context = context;
        this.summary = summary;
    }

    static FailedRoomMachine ended(JsonNode saved, RoomContext context) {
        return new FailedRoomMachine(saved, context);
    }

    /**
     * Rebuilds the seats from the stored connections. If the checkpoint can be read, its unwritten match records and
     * the chores that stand alone are kept too.
     */
    static EngineState rebuildState(Room.StoredParts stored) {
        EngineState state = new EngineState();
        state.failed = true;
        state.createdAt = stored.createdAt();
        state.seq = stored.seq();
        stored.connections().forEach((connection, binding) -> {
            Seat seat = new Seat();
            seat.member = binding.substring(1);
            seat.connection = connection;
            seat.client = binding.startsWith("r") ? "" : null;
            state.seats.put(seat.member, seat);
        });
        try {
            EngineState saved = Checkpoint.parse(stored.checkpoint()).engine();
            saved.chores.stream()
                    .filter(chore -> !chore.ordered() || chore.kind().equals(ChoreKind.RECORD_MATCH))
                    .forEach(state.chores::add);
            state.choreCount = saved.choreCount;
            saved.seats.forEach((member, seat) -> {
                Seat bound = state.seats.get(member);
                if (bound != null) {
                    bound.id = seat.id;
                }
            });
        } catch (RuntimeException unreadable) {
            // The caller logs why the checkpoint is of no use.
        }
        return state;
    }

    @Override
    public void abort() {
        if (ending != null) {
            ending.run();
            ending = null;
        }
    }

    @Override
    public boolean ended() {
        return ending == null;
    }

    @Override
    public void enter(Identity who, @Nullable JsonNode request) {
        throw refusal(request == null ? ErrorCodes.NOT_RUNNING : ErrorCodes.LOBBY_NOT_FOUND);
    }

    @Override
    public void message(String memberId, String type, JsonNode body) {
        throw refusal(ErrorCodes.NOT_RUNNING);
    }

    @Override
    public JsonNode service(String command, JsonNode body) {
        throw refusal(ErrorCodes.LOBBY_NOT_FOUND);
    }

    @Override
    public JsonNode save() {
        return summary;
    }

    @Override
    public JsonNode summary() {
        return summary;
    }

    @Override
    public long nextDeadline() {
        return NEVER;
    }

    @Override
    public void disconnect(String memberId) {}

    @Override
    public void fire() {}

    private Refusal refusal(String code) {
        return new Refusal(code, "Room " + context.roomId() + " has ended with an error");
    }
}
