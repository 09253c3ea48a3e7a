package dev.gamebase.routes.internal.asset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.routes.internal.asset.EncryptedAssetLinks.Target;
import java.util.Base64;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class EncryptedAssetLinksTest {
    private static final String BASE = "https://api.example/assets/";

    private final EncryptedAssetLinks links = links("a");

    @Test
    void aUrlOpensToItsTargetUntilItExpires() {
        String token = token(links, "flags/côte.svg", 7);
        assertThat(links.open(token, 999)).contains(new Target("quiz", "flags/côte.svg", 1000));
        assertThat(links.open(token, 1000)).isEmpty();
    }

    @Test
    void anotherActorMakesTheSameUrl() {
        assertThat(token(links("a"), "fr", 7)).isEqualTo(token(links, "fr", 7));
    }

    @Test
    void neitherLengthNorContentTellsTheName() {
        String first = token(links, "france", 1);
        String second = token(links, "france", 2);
        assertThat(token(links, "x".repeat(114), 1)).hasSameSizeAs(first);
        assertThat(new String(Base64.getUrlDecoder().decode(first), ISO_8859_1)).doesNotContain("france", "quiz");
        assertThat(IntStream.range(0, first.length()).filter(i -> first.charAt(i) == second.charAt(i)))
                .hasSizeLessThan(first.length() / 10);
    }

    @Test
    void aChangedOrForeignTokenOpensNothing() {
        String token = token(links, "fr", 7);
        for (int i = 0; i < token.length(); i++) {
            String changed = token.substring(0, i) + (token.charAt(i) == 'A' ? 'B' : 'A') + token.substring(i + 1);
            assertThat(links.open(changed, 0)).as("changed at %d", i).isEmpty();
        }
        assertThat(links("b").open(token, 0)).isEmpty();
        assertThat(links.open(token.substring(4), 0)).isEmpty();
        assertThat(links.open("not base64!", 0)).isEmpty();
    }

    @Test
    void anOverlongNameIsRefusedWithTheLimit() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> token(links, "x".repeat(115), 1))
                .withMessageContaining("114 bytes");
    }

    private static EncryptedAssetLinks links(String secret) {
        return new EncryptedAssetLinks(Settings.defaults()
                .with(Setting.AUTH_SECRET, secret.repeat(32))
                .with(Setting.HTTP_URL, "https://api.example/"));
    }

    private static String token(EncryptedAssetLinks links, String name, long nonce) {
        String url = links.url("quiz", name, 1000, nonce);
        assertThat(url).startsWith(BASE);
        return url.substring(BASE.length());
    }
}
