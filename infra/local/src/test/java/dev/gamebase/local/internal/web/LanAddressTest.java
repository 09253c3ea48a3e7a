package dev.gamebase.local.internal.web;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.netty.util.NetUtil;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** These tests only read addresses. They open no socket. */
class LanAddressTest {
    @Test
    void onlyAPrivateAddressIsTaken() {
        assertThat(LanAddress.of(" 192.168.1.20 ")).isEqualTo("192.168.1.20");
        for (String other : List.of("0.0.0.0", "::", "203.0.113.7", "127.0.0.1", "my-laptop", "192.168.1.20:8080")) {
            assertThatThrownBy(() -> LanAddress.of(other)).hasMessageContaining("'" + other + "' is not one");
        }
    }

    @Test
    void theMachinesAddressIsChosenOnlyIfThereIsOne() {
        assertThat(choose("127.0.0.1", "203.0.113.7", "::1", "10.1.2.3")).isEqualTo("10.1.2.3");
        assertThatThrownBy(() -> choose("127.0.0.1", "203.0.113.7")).hasMessageContaining("no address in a private");
        assertThatThrownBy(() -> choose("172.17.0.1", "192.168.1.20"))
                .hasMessageContaining("--lan 172.17.0.1 or --lan 192.168.1.20");
    }

    private static String choose(String... addresses) {
        return LanAddress.onlyPrivateOne(Stream.of(addresses)
                .map(NetUtil::createInetAddressFromIpAddressString)
                .toList());
    }
}
