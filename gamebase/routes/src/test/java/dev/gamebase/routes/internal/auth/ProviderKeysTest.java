package dev.gamebase.routes.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.gamebase.core.Refusal;
import dev.gamebase.core.internal.room.Identity;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ProviderKeysTest {
    private static RSAKey key;

    private final AtomicInteger fetches = new AtomicInteger();
    private volatile int status = 200;
    private volatile String publishedId = "first";
    private HttpServer provider;
    private Tokens tokens;

    @BeforeAll
    static void generateKey() throws JOSEException {
        key = new RSAKeyGenerator(2048).generate();
    }

    @BeforeEach
    void publish() throws IOException {
        provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        provider.createContext("/", exchange -> {
            fetches.incrementAndGet();
            byte[] body = new JWKSet(new RSAKey.Builder(key).keyID(publishedId).build())
                    .toString()
                    .getBytes(UTF_8);
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        provider.start();
        tokens = new Tokens(Settings.defaults()
                .with(Setting.AUTH_SECRET, "p".repeat(32))
                .with(
                        Setting.AUTH_JWKS_URL,
                        "http://127.0.0.1:" + provider.getAddress().getPort() + "/keys")
                .with(Setting.AUTH_ISSUER, "pool")
                .with(Setting.AUTH_AUDIENCE, "web, app"));
    }

    @AfterEach
    void stop() {
        provider.stop(0);
    }

    @Test
    void cognitosIdAndAccessTokensServeAfterOneFetch() throws JOSEException {
        String id = sign("first", claims().audience("app").claim("cognito:username", "ann"));
        String access = sign(
                "first",
                claims().claim("token_use", "access").claim("client_id", "web").claim("username", "ann@example.com"));
        assertThat(tokens.verifyPlayer(id)).isEqualTo(new Identity("u1", "ann", null));
        assertThat(tokens.verifyPlayer(access)).isEqualTo(new Identity("u1", "u1", null));
        assertThat(fetches).hasValue(1);
    }

    @Test
    void guestsStillServeBesideAProvider() {
        assertThat(tokens.verifyPlayer(tokens.guest("Ann").token()).name()).isEqualTo("Ann");
        assertThat(fetches).hasValue(0);
    }

    @Test
    void aTokenOfAnotherIssuerOrAppIsRefused() {
        assertThatThrownBy(() -> tokens.verifyPlayer(
                        sign("first", claims().audience("app").issuer("other"))))
                .hasMessageContaining("issuer");
        assertThatThrownBy(() -> tokens.verifyPlayer(sign("first", claims().audience("other"))))
                .hasMessageContaining("audience");
        assertThatThrownBy(() -> tokens.verifyPlayer(sign("first", claims()))).hasMessageContaining("audience");
    }

    @Test
    void aRotatedKeyIsFetchedButUnknownKeysCauseNoFlood() throws JOSEException {
        tokens.verifyPlayer(sign("first", claims().audience("app")));
        publishedId = "second";
        assertThat(tokens.verifyPlayer(sign("second", claims().audience("app"))).memberId())
                .isEqualTo("u1");
        String unknown = sign("third", claims().audience("app"));
        for (int i = 0; i < 20; i++) {
            assertThatThrownBy(() -> tokens.verifyPlayer(unknown)).isInstanceOf(Refusal.class);
        }
        assertThat(fetches).hasValueLessThan(6);
    }

    @Test
    void aProviderThatIsDownIsNeverBlamedOnTheToken() throws JOSEException {
        status = 500;
        String token = sign("first", claims().audience("app"));
        for (int i = 0; i < 5; i++) {
            assertThatThrownBy(() -> tokens.verifyPlayer(token)).isInstanceOf(Unavailable.class);
        }
    }

    private static JWTClaimsSet.Builder claims() {
        return new JWTClaimsSet.Builder()
                .subject("u1")
                .issuer("pool")
                .claim("exp", Instant.now().getEpochSecond() + 3600);
    }

    private static String sign(String keyId, JWTClaimsSet.Builder claims) throws JOSEException {
        SignedJWT token = new SignedJWT(
                new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(keyId).build(), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }
}
