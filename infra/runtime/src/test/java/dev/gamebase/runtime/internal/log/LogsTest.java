package dev.gamebase.runtime.internal.log;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.ports.internal.Metrics.Metric;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class LogsTest {
    private static final String AWKWARD = "a\"b\\c\nINFO next\r\u001b[2J😀";
    private static final Map<String, String> CONTEXT = Map.of("room", "m1", "requestId", "r1");

    @Test
    void aJsonLineHoldsItsContextAndAnyTextOnOneLine() {
        String line = new LogLine(Instant.EPOCH, Level.WARN, "a.B", AWKWARD, CONTEXT, new Exception("why")).json();
        JsonNode json = Json.read(line);
        assertThat(line).matches("[ -~]+");
        assertThat(json.path("message").asText()).isEqualTo(AWKWARD);
        assertThat(json.path("room").asText()).isEqualTo("m1");
        assertThat(json.path("requestId").asText()).isEqualTo("r1");
        assertThat(json.path("error").asText()).contains("why", "LogsTest");
    }

    @Test
    void aTextLineHoldsNoControlCharacter() {
        assertThat(new LogLine(Instant.EPOCH, Level.WARN, "a.B", AWKWARD, CONTEXT, null).text())
                .endsWith("WARN B [m1]: a\"b\\c\\nINFO next\\u000d\\u001b[2J😀");
    }

    @Test
    void debuggingDoesNotTurnOnTheWireLogsOfLibraries() {
        Logs.configure(Settings.defaults().with(Setting.LOG_LEVEL, "debug"));
        try {
            assertThat(LoggerFactory.getLogger("com.example.Game").isDebugEnabled())
                    .isTrue();
            assertThat(LoggerFactory.getLogger("org.apache.hc.client5.http.wire")
                            .isDebugEnabled())
                    .isFalse();
        } finally {
            Logs.configure(Settings.defaults());
        }
    }

    @Test
    void manyValuesBecomeOneLineThatDeclaresEachOfItsMetrics() {
        List<String> lines = new ArrayList<>();
        try (EmbeddedMetrics metrics = new EmbeddedMetrics("Games", lines::add)) {
            for (int i = 1; i <= 5000; i++) {
                metrics.record(Metric.INPUT_LATENCY, i);
                metrics.record(Metric.SEND_FAILURES, 2);
            }
            metrics.flush();
            metrics.flush();
        }
        assertThat(lines).hasSize(1);
        JsonNode line = Json.read(lines.get(0));
        assertThat(line.at("/_aws/CloudWatchMetrics/0/Namespace").asText()).isEqualTo("Games");
        assertThat(line.findValuesAsText("Name")).containsExactly("InputLatency", "InputLatencyMax", "SendFailures");
        assertThat(line.path("InputLatency")).hasSize(100).anyMatch(value -> value.asInt() > 2500);
        assertThat(line.path("InputLatencyMax").asInt()).isEqualTo(5000);
        assertThat(line.path("SendFailures").asInt()).isEqualTo(10_000);
    }
}
