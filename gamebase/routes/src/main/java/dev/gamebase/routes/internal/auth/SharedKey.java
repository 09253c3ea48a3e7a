package dev.gamebase.routes.internal.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;

/** A secret that signs and verifies with HS256 and nothing else. If it is not set, it verifies no token. */
final class SharedKey {
    private static final int MIN_BYTES = 32;

    private final Setting setting;
    private final byte[] secret;

    SharedKey(Settings settings, Setting setting) {
        this.setting = setting;
        this.secret = settings.text(setting).getBytes(UTF_8);
        if (isSet() && secret.length < MIN_BYTES) {
            throw new IllegalArgumentException(
                    setting.key() + " must have at least " + MIN_BYTES + " bytes, not " + secret.length);
        }
    }

    boolean isSet() {
        return secret.length > 0;
    }

    String sign(JWTClaimsSet claims) {
        if (!isSet()) {
            throw new IllegalArgumentException(
                    "Signing this token needs the setting " + setting.key() + " (" + setting.variable() + ")");
        }
        SignedJWT token = new SignedJWT(new JWSHeader(JWSAlgorithm.HS256), claims);
        try {
            token.sign(new MACSigner(secret));
        } catch (JOSEException e) {
            throw new IllegalStateException("This JVM cannot sign with HS256", e);
        }
        return token.serialize();
    }

    boolean signed(SignedJWT token) {
        try {
            return isSet()
                    && token.getHeader().getAlgorithm().equals(JWSAlgorithm.HS256)
                    && token.verify(new MACVerifier(secret));
        } catch (JOSEException e) {
            return false;
        }
    }
}
