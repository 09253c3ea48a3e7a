package dev.gamebase.aws.internal;

import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;

/** Reads a setting's value from Secrets Manager. */
final class Secrets {
    private Secrets() {}

    static String read(SecretsManagerClient client, Settings settings, Setting source) {
        String value;
        try {
            value = client.getSecretValue(request -> request.secretId(settings.text(source)))
                    .secretString();
        } catch (SdkException e) {
            throw new Unavailable("The secret that " + source.key() + " names cannot be read: " + e.getMessage(), e);
        }
        if (value == null || value.isBlank()) {
            throw new IllegalArgumentException("The secret that " + source.key() + " names must hold plain text");
        }
        return value.strip();
    }
}
