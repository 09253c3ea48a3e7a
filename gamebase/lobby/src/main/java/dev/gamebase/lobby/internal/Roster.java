package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The members of a lobby, in the order in which clients list them. */
final class Roster {
    private static final int KICKS_REMEMBERED = 1000;
    private static final int KICKS_REPORTED = 50;

    @JsonProperty("seats")
    private final Map<String, LobbyMember> members = new LinkedHashMap<>();

    private final List<String> kicked = new ArrayList<>();
    /** The last members whom a manager kicked, whether or not they may return. */
    private final List<String> lastKicked = new ArrayList<>();

    private long arrivals;

    LobbyMember add(String id, String name) {
        LobbyMember member = new LobbyMember();
        member.id = id;
        member.name = name;
        member.arrival = ++arrivals;
        members.put(id, member);
        lastKicked.remove(id);
        return member;
    }

    void remove(LobbyMember member) {
        members.remove(member.id);
    }

    /** Makes a spectator the last of the players. */
    void promote(LobbyMember member) {
        members.remove(member.id);
        member.spectator = false;
        members.put(member.id, member);
    }

    void bar(String memberId) {
        kicked.add(memberId);
        if (kicked.size() > KICKS_REMEMBERED) {
            kicked.remove(0);
        }
    }

    void noteKick(String memberId) {
        lastKicked.add(memberId);
        if (lastKicked.size() > KICKS_REPORTED) {
            lastKicked.remove(0);
        }
    }

    List<String> lastKicked() {
        return lastKicked;
    }

    List<String> barred() {
        return kicked;
    }

    long arrivals() {
        return arrivals;
    }

    Optional<LobbyMember> find(String memberId) {
        return Optional.ofNullable(members.get(memberId));
    }

    Stream<LobbyMember> all() {
        return members.values().stream();
    }

    Stream<LobbyMember> humans() {
        return all().filter(member -> !member.bot);
    }

    Stream<LobbyMember> players() {
        return all().filter(member -> !member.spectator);
    }

    Stream<LobbyMember> spectators() {
        return all().filter(member -> member.spectator);
    }

    int playerCount() {
        return (int) players().count();
    }

    int spectatorCount() {
        return members.size() - playerCount();
    }

    boolean anyoneConnected() {
        return humans().anyMatch(member -> member.connected);
    }

    boolean hasName(String name) {
        return all().anyMatch(member -> Lookalikes.match(member.name, name));
    }

    /** Returns the next host: the human player who joined first, or else the spectator who did. */
    Optional<LobbyMember> successor() {
        return humans().min(Comparator.<LobbyMember, Boolean>comparing(member -> member.spectator)
                .thenComparingLong(member -> member.arrival));
    }
}
