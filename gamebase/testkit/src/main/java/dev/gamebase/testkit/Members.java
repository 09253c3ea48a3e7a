package dev.gamebase.testkit;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.engine.internal.AddressedMessage;
import dev.gamebase.engine.internal.Effects;
import dev.gamebase.engine.internal.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Stands in for the routes and the sockets: who is connected, and what each has received. */
final class Members {
    /** What one member has received, over all its connections. */
    static final class Client {
        final String memberId;
        final List<Frame> frames = new ArrayList<>();

        @Nullable
        String connection;

        /** The member's seats and queued entries, as the store counts them. It is positive while it has a seat. */
        int holds;

        Client(String memberId) {
            this.memberId = memberId;
        }
    }

    private final boolean lobby;
    private final Set<String> observers;
    private final @Nullable String tier;
    private final Map<String, Client> byMember = new HashMap<>();
    private final Map<String, Client> byConnection = new HashMap<>();

    Members(boolean lobby, Set<String> observers, @Nullable String tier) {
        this.lobby = lobby;
        this.observers = observers;
        this.tier = tier;
    }

    Client client(String memberId) {
        return byMember.computeIfAbsent(memberId, Client::new);
    }

    /** Opens a connection, and returns the event with which a route would bring it to the room. */
    Event connect(Client client) {
        ObjectNode request = null;
        if (lobby && client.holds <= 0) {
            request = byConnection.isEmpty()
                    ? Json.object().put("type", "lobby.create")
                    : Json.object().put("type", "lobby.join").put("asSpectator", observers.contains(client.memberId));
        }
        // A route adds a hold for each entry that it queues, and the room releases it when it handles the entry.
        client.holds++;
        String connection = "connection-" + (byConnection.size() + 1);
        byConnection.put(connection, client);
        client.connection = connection;
        return new Event.Enter(connection, new Identity(client.memberId, client.memberId, tier), null, request);
    }

    void deliver(Effects effects) {
        effects.changes().holds().forEach((memberId, change) -> client(memberId).holds += change);
        deliverFrames(effects, byConnection);
    }

    static void deliverFrames(Effects effects, Map<String, Client> byConnection) {
        for (AddressedMessage outgoing : effects.outgoing()) {
            AddressedMessage.ViewStamp stamp = outgoing.to().get(0).stamp();
            Frame frame =
                    new Frame(outgoing.type(), outgoing.payload(), outgoing.time(), stamp == null ? 0 : stamp.tick());
            for (AddressedMessage.Recipient recipient : outgoing.to()) {
                Client client = Objects.requireNonNull(byConnection.get(recipient.connection()));
                // What goes to a connection that was closed or replaced reaches nobody.
                if (!recipient.connection().equals(client.connection)) {
                    continue;
                }
                if (outgoing.kind() == AddressedMessage.Kind.CLOSE) {
                    client.connection = null;
                } else {
                    client.frames.add(frame);
                }
            }
        }
    }
}
