package dev.gamebase.lobby.internal;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Who is in a lobby, in the order in which clients list them. */
final class Roster {
    private static final int KICKS_REMEMBERED = 1000;

    private final Map<String, LobbyMember> seats = new LinkedHashMap<>();
    private final List<String> kicked = new ArrayList<>();
    private long arrivals;

    LobbyMember add(String id, String name) {
        LobbyMember seat = new LobbyMember();
        seat.id = id;
        seat.name = name;
        seat.arrival = ++arrivals;
        seats.put(id, seat);
        return seat;
    }

    void remove(LobbyMember seat) {
        seats.remove(seat.id);
    }

    /** Makes a spectator the last of the players. */
    void promote(LobbyMember seat) {
        seats.remove(seat.id);
        seat.spectator = false;
        seats.put(seat.id, seat);
    }

    void bar(String memberId) {
        kicked.add(memberId);
        if (kicked.size() > KICKS_REMEMBERED) {
            kicked.remove(0);
        }
    }

    List<String> barred() {
        return kicked;
    }

    long arrivals() {
        return arrivals;
    }

    Optional<LobbyMember> find(String memberId) {
        return Optional.ofNullable(seats.get(memberId));
    }

    Stream<LobbyMember> all() {
        return seats.values().stream();
    }

    Stream<LobbyMember> people() {
        return all().filter(seat -> !seat.bot);
    }

    Stream<LobbyMember> players() {
        return all().filter(seat -> !seat.spectator);
    }

    Stream<LobbyMember> spectators() {
        return all().filter(seat -> seat.spectator);
    }

    int playerCount() {
        return (int) players().count();
    }

    int spectatorCount() {
        return seats.size() - playerCount();
    }

    boolean anyoneConnected() {
        return people().anyMatch(seat -> seat.connected);
    }

    boolean hasName(String name) {
        String folded = TextCleaner.fold(name);
        return all().anyMatch(seat -> TextCleaner.fold(seat.name).equals(folded));
    }

    /** Returns the earliest-joined player, else the earliest spectator. */
    Optional<LobbyMember> successor() {
        return people().min(Comparator.<LobbyMember, Boolean>comparing(seat -> seat.spectator)
                .thenComparingLong(seat -> seat.arrival));
    }
}
