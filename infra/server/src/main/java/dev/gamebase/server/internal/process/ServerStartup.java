package dev.gamebase.server.internal.process;

import dev.gamebase.aws.internal.Aws;
import dev.gamebase.ports.internal.Unavailable;
import dev.gamebase.ports.internal.settings.Settings;
import dev.gamebase.redis.internal.RedisConnection;
import dev.gamebase.server.internal.socket.SocketServer;
import java.io.IOException;
import java.net.InetSocketAddress;

/** The first steps of a server, each of which fails with one line that says what to do. */
public final class ServerStartup {
    private ServerStartup() {}

    public static SocketServer bind(String host, int port) {
        InetSocketAddress address = new InetSocketAddress(host, port);
        if (address.isUnresolved()) {
            throw new UserError("Cannot listen on '" + host + "': no such host");
        }
        try {
            return SocketServer.bind(address);
        } catch (IOException e) {
            String reason = String.valueOf(e.getMessage());
            throw new UserError(
                    reason.contains("in use")
                            ? "Port " + port + " is in use: stop what listens there, or pass another --port"
                            : "Cannot listen on " + host + ":" + port + ": " + reason,
                    e);
        }
    }

    public static Settings resolveSecrets(Settings settings) {
        try (Aws aws = new Aws(settings)) {
            return aws.resolveSecrets();
        } catch (Unavailable e) {
            throw new UserError("Cannot read the secrets: " + e.getMessage(), e);
        }
    }

    public static void reachRedis(RedisConnection redis) {
        try {
            redis.ping();
        } catch (Unavailable e) {
            throw new UserError(String.valueOf(e.getMessage()), e);
        }
    }
}
