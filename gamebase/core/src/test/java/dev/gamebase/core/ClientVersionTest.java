package dev.gamebase.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.gamebase.core.internal.room.ClientVersion;
import dev.gamebase.core.internal.room.Identity;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientVersionTest {
    @ParameterizedTest
    @CsvSource({
        "1.9, 1.10, true",
        "1.4.0, 1.4, true",
        "1.4, 1.4.0-beta.2+77, true",
        "20261224, 20270101, true",
        ", , true",
        "1.10, 1.9.9, false",
        "1.4.1, 1.4, false",
        "0.0, , false"
    })
    void versionsAreComparedNumberByNumber(String oldest, String stated, boolean accepted) {
        Identity who = new Identity("ann", "Ann", null).using(new Identity.Client(stated, false));
        assertThat(catchThrowable(() -> ClientVersion.require(Optional.ofNullable(oldest), who)) == null)
                .isEqualTo(accepted);
    }

    @Test
    void aGameThatNamesAMalformedVersionIsTold() {
        assertThatThrownBy(() -> GameSpec.of("duel", Object.class, Object.class).withOldestClient("v2"))
                .hasMessageContainingAll("1.4.0", "'v2'");
    }
}
