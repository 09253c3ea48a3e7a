package dev.gamebase.lobby;

import java.util.List;
import java.util.Map;

/** A member or a party that waits in a queue. Gamebase implements this interface and may add to it. */
public interface Ticket {
    /** Returns who waits. They will be on one team. */
    List<String> memberIds();

    /** Returns the name of the mode that they asked for. */
    String mode();

    /** Returns the {@code attributes} of {@code lobby.queue}, such as a language. A client can say anything there. */
    Map<String, String> attributes();

    /** Returns the mean of the members' ratings. A new player has 25. */
    double skill();
}
