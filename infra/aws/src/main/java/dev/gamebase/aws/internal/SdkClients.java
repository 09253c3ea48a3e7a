package dev.gamebase.aws.internal;

import dev.gamebase.ports.internal.Lazy;
import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.ports.internal.settings.Settings;
import java.net.URI;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLSocketFactory;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ContainerCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.endpoints.Endpoint;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.apigatewaymanagementapi.ApiGatewayManagementApiClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.lambda.LambdaClient;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.utils.SdkAutoCloseable;

/**
 * Builds the SDK's clients, and closes them.
 *
 * <p>Timeouts are the socket's. The SDK's own would cost a scheduled task for each call, and would count the class
 * loading of a cold start against the service.
 */
final class SdkClients implements AutoCloseable {
    /** Above the members of the largest lobby, and well below Lambda's 1,024 threads and file descriptors. */
    static final int MAX_CONNECTIONS = 384;

    static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);
    static final Duration MAX_IDLE = Duration.ofSeconds(30);

    private static final Duration PATIENT = Duration.ofSeconds(3);

    /** For calls that a player waits on: a route has 3 s in all to say that it failed. */
    private static final Duration HASTY = Duration.ofMillis(1500);

    private final Settings settings;
    private final Deque<SdkAutoCloseable> open = new ConcurrentLinkedDeque<>();
    private final Lazy<SdkHttpClient> patient = new Lazy<>(() -> http(PATIENT));
    private final Lazy<SdkHttpClient> hasty = new Lazy<>(() -> http(HASTY));
    private final Lazy<AwsCredentialsProvider> role = new Lazy<>(this::role);

    SdkClients(Settings settings) {
        this.settings = settings;
    }

    ApiGatewayManagementApiClient connections(boolean forRoute) {
        URI url = url(Setting.CONNECTIONS_URL);
        // The SDK would otherwise evaluate its endpoint rules for every post.
        CompletableFuture<Endpoint> endpoint =
                CompletableFuture.completedFuture(Endpoint.builder().url(url).build());
        SdkHttpClient http = usesProxy()
                ? (forRoute ? hasty : patient).get()
                : keep(new PostHttpClient(
                        url, () -> (SSLSocketFactory) SSLSocketFactory.getDefault(), forRoute ? HASTY : PATIENT));
        return keep(configure(ApiGatewayManagementApiClient.builder(), Setting.AWS_ENDPOINT, http, 1)
                .endpointOverride(url)
                .endpointProvider(parameters -> endpoint)
                .build());
    }

    LambdaClient lambda() {
        return keep(configure(LambdaClient.builder(), Setting.AWS_ENDPOINT, hasty.get(), 1)
                .build());
    }

    SqsClient sqs() {
        return keep(configure(SqsClient.builder(), Setting.AWS_ENDPOINT, hasty.get(), 1)
                .checksumValidationEnabled(false)
                .build());
    }

    SecretsManagerClient secrets() {
        return keep(configure(SecretsManagerClient.builder(), Setting.AWS_ENDPOINT, hasty.get(), 2)
                .build());
    }

    DynamoDbClient dynamo() {
        Setting endpoint = isSet(Setting.HISTORY_ENDPOINT) ? Setting.HISTORY_ENDPOINT : Setting.AWS_ENDPOINT;
        return keep(configure(DynamoDbClient.builder(), endpoint, patient.get(), 2)
                .endpointDiscoveryEnabled(false)
                .build());
    }

    private <B extends AwsClientBuilder<B, ?> & AwsSyncClientBuilder<B, ?>> B configure(
            B builder, Setting endpoint, SdkHttpClient http, int attempts) {
        boolean standIn = isSet(endpoint);
        if (standIn) {
            builder.endpointOverride(url(endpoint));
        }
        builder.region(region(standIn));
        builder.defaultsMode(DefaultsMode.STANDARD);
        builder.credentialsProvider(
                standIn ? StaticCredentialsProvider.create(AwsBasicCredentials.create("test", "test")) : role.get());
        builder.httpClient(http);
        builder.overrideConfiguration(overrides -> overrides
                .defaultProfileFile(ProfileFile.aggregator().build())
                .retryStrategy(
                        attempts == 1
                                ? AwsRetryStrategy.doNotRetry()
                                : AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                        .maxAttempts(attempts)
                                        .build()));
        return builder;
    }

    private SdkHttpClient http(Duration readTimeout) {
        boolean mayProxy = !isSet(Setting.AWS_ENDPOINT);
        return keep(Apache5HttpClient.builder()
                .maxConnections(MAX_CONNECTIONS)
                .connectionTimeout(CONNECT_TIMEOUT)
                .connectionAcquisitionTimeout(CONNECT_TIMEOUT)
                .socketTimeout(readTimeout)
                // Checked when a connection is taken from the pool, so it also holds after a thaw.
                .connectionMaxIdleTime(MAX_IDLE)
                .useIdleConnectionReaper(false)
                .expectContinueEnabled(false)
                .proxyConfiguration(ProxyConfiguration.builder()
                        .useSystemPropertyValues(mayProxy)
                        .useEnvironmentVariableValues(mayProxy)
                        .build())
                .build());
    }

    private boolean usesProxy() {
        return !isSet(Setting.AWS_ENDPOINT)
                && ProxyConfiguration.builder().scheme("https").build().host() != null;
    }

    private AwsCredentialsProvider role() {
        // Under SnapStart the role's credentials come from the container endpoint, which the chain asks late.
        if (System.getenv("AWS_CONTAINER_CREDENTIALS_FULL_URI") != null) {
            return keep(ContainerCredentialsProvider.builder().build());
        }
        return keep(DefaultCredentialsProvider.builder().build());
    }

    private Region region(boolean standIn) {
        if (isSet(Setting.AWS_REGION)) {
            return Region.of(settings.text(Setting.AWS_REGION));
        }
        String provided = System.getenv().getOrDefault("AWS_REGION", "");
        if (!provided.isEmpty()) {
            return Region.of(provided);
        }
        return standIn ? Region.US_EAST_1 : Region.of(settings.required(Setting.AWS_REGION));
    }

    private URI url(Setting setting) {
        String text = settings.required(setting);
        if (!text.matches("https?://[^\\s/]+(/\\S*)?")) {
            throw new IllegalArgumentException(setting.key() + " must be an http or https URL, not '" + text + "'");
        }
        return URI.create(text);
    }

    private boolean isSet(Setting setting) {
        return !settings.text(setting).isEmpty();
    }

    private <T extends SdkAutoCloseable> T keep(T resource) {
        open.push(resource);
        return resource;
    }

    @Override
    public void close() {
        for (SdkAutoCloseable resource = open.poll(); resource != null; resource = open.poll()) {
            resource.close();
        }
    }
}
