package dev.gamebase.tests.serve;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A load balancer with no memory: each TCP connection goes to the next instance that is in service. */
final class Balancer implements AutoCloseable {
    private final ServerSocket listening = new ServerSocket(0, 256, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final AtomicReferenceArray<Integer> ports;
    private final AtomicInteger turn = new AtomicInteger();

    Balancer(int instances) throws IOException {
        ports = new AtomicReferenceArray<>(instances);
        threads.execute(() -> {
            try {
                while (true) {
                    Socket client = listening.accept();
                    threads.execute(() -> forward(client));
                }
            } catch (IOException closed) {
                threads.shutdown();
            }
        });
    }

    int port() {
        return listening.getLocalPort();
    }

    /** Puts an instance in service, or takes it out for null. */
    void set(int instance, @Nullable Integer port) {
        ports.set(instance, port);
    }

    private void forward(Socket client) {
        Integer port = null;
        for (int first = turn.getAndIncrement(), i = 0; port == null && i < ports.length(); i++) {
            port = ports.get((first + i) % ports.length());
        }
        try (client;
                Socket server = new Socket(InetAddress.getLoopbackAddress(), requireNonNull(port))) {
            threads.execute(() -> copy(server, client));
            copy(client, server);
        } catch (IOException e) {
            // The instance has just died, and the client will try again.
        }
    }

    private static void copy(Socket from, Socket to) {
        try (from;
                to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException e) {
            // Either end has gone, and the other is closed with it.
        }
    }

    @Override
    public void close() throws IOException {
        listening.close();
    }
}
