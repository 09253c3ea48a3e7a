package dev.gamebase.lobby.internal;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;

/**
 * A public lobby as the directory knows it: the data of a {@code LISTING} chore. Members and names appear only as
 * marks, which a script finds in a string. Two that collide cost no more than a quick join going to another lobby.
 *
 * @param shown what a browsing client gets
 * @param freeSeats how many quick joins it takes now
 * @param seated the marks of its members, whose reservations are thereby used up
 * @param barred the marks of the members and names that it would refuse
 */
public record Listing(String game, JsonNode shown, int players, int freeSeats, String seated, String barred) {
    /** How long the directory keeps a listing. A lobby repeats its own well before that. */
    public static final Duration LIFETIME = Duration.ofHours(3);

    public static String markOfMember(String memberId) {
        return "m" + Integer.toHexString(memberId.hashCode()) + ",";
    }

    public static String markOfName(String name) {
        return "n"
                + Integer.toHexString(TextCleaner.fold(TextCleaner.name(name)).hashCode()) + ",";
    }
}
