package dev.gamebase.server.internal.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.core.internal.json.Json;
import dev.gamebase.server.internal.socket.SocketLimits;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FrameBatcherTest {
    @Test
    void waitingObjectsBecomeOneArrayInTheirOrder() {
        assertThat(FrameBatcher.join(List.of("{\"n\":1}", " {\"n\":2} "))).containsExactly("[{\"n\":1}, {\"n\":2} ]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{bad}", "{},{}", "{}{}", "[{}]", "7", "", "{\"a\":\"\\q\"}", "{\"a\":[}"})
    void aFrameThatIsNotOneObjectSpoilsNoOther(String frame) {
        assertThat(FrameBatcher.join(List.of("{}", frame, "{}"))).containsExactly("{}", frame, "{}");
    }

    @Test
    void aBatchFitsAFrameAndLosesNothing() {
        String wide = "{\"text\":\"" + "語".repeat(900) + "\"}";
        Deque<String> frames = new ArrayDeque<>(Collections.nCopies(100, wide));
        int served = 0;
        while (!frames.isEmpty()) {
            String batch = FrameBatcher.join(FrameBatcher.take(frames, true)).get(0);
            assertThat(batch.getBytes(UTF_8).length).isLessThan(SocketLimits.FRAME_BYTES);
            served += Json.read(batch).size();
        }
        assertThat(served).isEqualTo(100);
    }

    @Test
    void plainFramesAreTakenOneAtATime() {
        assertThat(FrameBatcher.take(new ArrayDeque<>(List.of("{}", "{}")), false))
                .hasSize(1);
    }
}
