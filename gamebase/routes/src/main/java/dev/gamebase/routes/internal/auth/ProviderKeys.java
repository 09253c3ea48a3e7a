package dev.gamebase.routes.internal.auth;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.crypto.factories.DefaultJWSVerifierFactory;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.JWSKeySelector;
import com.nimbusds.jose.proc.JWSVerificationKeySelector;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jwt.SignedJWT;
import dev.gamebase.ports.internal.Unavailable;
import java.net.MalformedURLException;
import java.net.URI;
import java.net.URL;
import java.security.Key;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** An identity provider's key set. It is cached, and fetched again for a key id that it lacks, at a limited rate. */
final class ProviderKeys {
    private static final Set<JWSAlgorithm> ALGORITHMS = Set.of(JWSAlgorithm.RS256, JWSAlgorithm.ES256);
    private static final Set<String> LOOPBACK = Set.of("localhost", "127.0.0.1", "[::1]");
    private static final int TIMEOUT_MILLIS = 1400;
    private static final int MAX_BYTES = 256 << 10;

    private final JWSKeySelector<SecurityContext> selector;
    private volatile boolean failing;

    ProviderKeys(String url) {
        selector = new JWSVerificationKeySelector<>(
                ALGORITHMS,
                JWKSourceBuilder.<SecurityContext>create(
                                checked(url), new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_BYTES))
                        // Refreshing ahead needs a thread, which a frozen Lambda would not run.
                        .refreshAheadCache(false)
                        .rateLimited(TimeUnit.SECONDS.toMillis(10))
                        .outageTolerant(TimeUnit.HOURS.toMillis(1))
                        .build());
    }

    boolean signed(SignedJWT token) {
        try {
            for (Key key : keys(token)) {
                if (token.verify(new DefaultJWSVerifierFactory().createJWSVerifier(token.getHeader(), key))) {
                    return true;
                }
            }
            return false;
        } catch (JOSEException e) {
            return false;
        }
    }

    private List<? extends Key> keys(SignedJWT token) {
        try {
            List<? extends Key> keys = selector.selectJWSKeys(token.getHeader(), null);
            if (!keys.isEmpty()) {
                failing = false;
            }
            return keys;
        } catch (KeySourceException e) {
            // Both unknown key ids and failed fetches use up the rate limit. Only the first is the caller's fault.
            if (e instanceof RateLimitReachedException && !failing) {
                return List.of();
            }
            failing = true;
            throw new Unavailable("The keys at auth.jwksUrl could not be fetched", e);
        }
    }

    private static URL checked(String url) {
        String rule = "auth.jwksUrl must be an https URL";
        URI uri;
        try {
            uri = URI.create(url);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(rule, e);
        }
        if (uri.getHost() == null
                || !("https".equals(uri.getScheme())
                        || ("http".equals(uri.getScheme()) && LOOPBACK.contains(uri.getHost())))) {
            throw new IllegalArgumentException(rule);
        }
        try {
            return uri.toURL();
        } catch (MalformedURLException e) {
            throw new IllegalArgumentException(rule, e);
        }
    }
}
