package dev.gamebase.redis.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChannelMessageTest {
    @Test
    void thePublishedFormatIsTheOneThatOlderGatewaysRead() {
        assertThat(new ChannelMessage(List.of("a\""), "{\"n\":1.10}").toJson())
                .isEqualTo("{\"op\":\"send\",\"connectionId\":\"a\\\"\",\"message\":{\"n\":1.10}}");
        assertThat(new ChannelMessage(List.of("a", "b"), "[{}]").toJson())
                .isEqualTo("{\"op\":\"send\",\"connectionIds\":[\"a\",\"b\"],\"message\":[{}]}");
        assertThat(new ChannelMessage(List.of("a"), null).toJson())
                .isEqualTo("{\"op\":\"drop\",\"connectionId\":\"a\"}");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2_000, 40_000})
    void aFrameOfAnySizeArrivesExactlyAsItWasWritten(int size) {
        String frame = "{\"text\": \"%s\", \"n\":%s.10}".formatted("é😀".repeat(size), "9".repeat(size));
        ChannelMessage message = new ChannelMessage(List.of("a", "b"), frame);

        assertThat(ChannelMessage.parse(message.toJson())).contains(message);
    }

    @Test
    void theFieldsMayComeInAnyOrder() {
        assertThat(ChannelMessage.parse("{\"message\":{\"op\":1},\"x\":[2],\"connectionId\":\"a\",\"op\":\"send\"}"))
                .contains(new ChannelMessage(List.of("a"), "{\"op\":1}"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "hello", "[]", "{}", "{\"op\":\"send\"}", "{\"connectionIds\":[\"a\""})
    void otherTextIsNotAMessage(String text) {
        assertThat(ChannelMessage.parse(text)).isEmpty();
    }
}
