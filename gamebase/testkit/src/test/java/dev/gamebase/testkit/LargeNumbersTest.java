package dev.gamebase.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.message.RecordBinder;
import java.util.List;
import org.junit.jupiter.api.Test;

class LargeNumbersTest {
    private static final long STEAM_ID = 76_561_198_000_000_001L;

    record Nothing() {}

    record Plain(long id, long safe) {}

    record Marked(
            @JsonFormat(shape = JsonFormat.Shape.STRING) long id,
            @JsonFormat(shape = JsonFormat.Shape.STRING) List<Long> friends) {}

    @Test
    void aLongThatJavaScriptWouldRoundIsNamedOnce() {
        RecordedLog.take();
        TestPlayer ann = sending(List.of(new Plain(STEAM_ID, (1L << 53) - 1)));
        ann.send(new Holder.Go()).send(new Holder.Go());

        assertThat(RecordedLog.take()).singleElement().asString().contains("'user', payload[*].id is", "@JsonFormat");
    }

    @Test
    void aLongThatIsMarkedAsAStringTravelsBothWays() {
        RecordedLog.take();
        Marked marked = new Marked(STEAM_ID, List.of(-STEAM_ID));
        JsonNode sent = sending(marked).send(new Holder.Go()).last("user").payload();

        assertThat(sent.path("id").textValue()).isEqualTo("76561198000000001");
        assertThat(RecordBinder.bind(sent, Marked.class)).isEqualTo(marked);
        assertThat(RecordedLog.take()).isEmpty();
        assertThatThrownBy(() -> RecordBinder.bind(((ObjectNode) sent).put("id", "9223372036854775808"), Marked.class))
                .hasMessageStartingWith("'id' must be from");
        assertThatThrownBy(() -> RecordBinder.bind(((ObjectNode) sent).put("id", "1.5"), Marked.class))
                .hasMessage("'id' must be a whole number");
    }

    private static TestPlayer sending(Object payload) {
        return TestKit.match(new Holder<>(Nothing::new, (state, context) -> context.broadcast("user", payload)), "ann")
                .start()
                .player("ann");
    }
}
