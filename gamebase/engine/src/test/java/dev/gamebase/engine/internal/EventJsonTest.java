package dev.gamebase.engine.internal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.room.Identity;
import java.util.List;
import org.junit.jupiter.api.Test;

class EventJsonTest {
    private static final String AWKWARD = "\"\\/\n\u0000\u001f\u007fé語😀\u2028";

    private static final List<Event> EVENTS = List.of(
            new Event.Input("abc=", 1, "say", Json.read("{\"type\":\"say\",\"n\":1}"), false),
            new Event.Input(AWKWARD, Long.MAX_VALUE, AWKWARD, Json.object().put(AWKWARD, AWKWARD), true),
            new Event.Input(
                    "c", 0, "", Json.read("{\"e\":\"leave\",\"a\":[null,1.5,1e300,12345678901234567890]}"), false),
            new Event.Enter(
                    "c",
                    new Identity("ann", AWKWARD, null),
                    "phone",
                    Json.object().put("e", "input")),
            new Event.Leave("c"),
            new Event.Nudge());

    @Test
    void eventsAreWrittenAndReadAsTheMapperDoes() {
        for (Event event : EVENTS) {
            assertThat(EventJson.write(event)).isEqualTo(Json.write(event));
            assertThat(EventJson.read(Json.write(event))).isEqualTo(event);
        }
    }

    @Test
    void passesAreWrittenAsTheMapperDoes() {
        List<Pass.Timed> timed =
                EVENTS.stream().map(event -> new Pass.Timed(7, event)).toList();

        for (Pass pass : List.of(new Pass(timed, 9, List.of("a", "b"), 3), new Pass(List.of(), 0, List.of(), 0))) {
            assertThat(EventJson.write(pass)).isEqualTo(Json.write(pass));
        }
    }

    @Test
    void whatNewerRoutesWriteIsStillRead() {
        assertThat(EventJson.read("{\"e\":\"novel\",\"connection\":\"c\"}")).isEqualTo(new Event.Nudge());
        assertThat(EventJson.read(Json.write(EVENTS.get(0)).replaceFirst(",", ",\"novel\":[1],")))
                .isEqualTo(EVENTS.get(0));
    }
}
