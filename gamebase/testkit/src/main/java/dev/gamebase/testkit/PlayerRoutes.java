package dev.gamebase.testkit;

import dev.gamebase.core.internal.match.LoadedGame;
import dev.gamebase.engine.internal.Event;

/** Takes what a {@link TestPlayer} does to the room that it concerns. */
interface PlayerRoutes {
    void connect(Members.Client client);

    void apply(Members.Client client, Event event);

    LoadedGame loadedGame();

    /** Returns the routes of a test that has one room. */
    static PlayerRoutes toOneRoom(Simulator simulator, Members members) {
        return new PlayerRoutes() {
            @Override
            public void connect(Members.Client client) {
                simulator.apply(members.connect(client));
            }

            @Override
            public void apply(Members.Client client, Event event) {
                simulator.apply(event);
            }

            @Override
            public LoadedGame loadedGame() {
                return simulator.loadedGame();
            }
        };
    }
}
