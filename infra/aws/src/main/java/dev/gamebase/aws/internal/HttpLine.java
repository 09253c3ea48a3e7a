package dev.gamebase.aws.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.SSLSocketFactory;
import software.amazon.awssdk.http.SdkHttpResponse;

/** One HTTP/1.1 connection, which carries one request at a time and reads each small reply whole. */
final class HttpLine {
    private static final int MAX_LINE_BYTES = 8192;
    private static final int MAX_HEADERS = 100;
    private static final int MAX_BODY_BYTES = 1 << 20;

    @SuppressWarnings("ArrayRecordComponent") // It is handed on once, and never compared.
    record Reply(SdkHttpResponse head, byte[] body, boolean keepAlive) {}

    /** The connection ended before any of a reply came. */
    static final class ClosedUnanswered extends IOException {
        private static final long serialVersionUID = 1;

        ClosedUnanswered(IOException cause) {
            super("The connection closed without an answer", cause);
        }
    }

    private final Socket socket;
    private final byte[] buffer = new byte[MAX_LINE_BYTES];
    private int position;
    private int limit;

    /** By the wall clock, which also runs while a Lambda is frozen. */
    private volatile long usedAt;

    HttpLine(URI endpoint, Supplier<SSLSocketFactory> tls, Duration readTimeout) throws IOException {
        boolean secure = endpoint.getScheme().equals("https");
        int port = endpoint.getPort() >= 0 ? endpoint.getPort() : secure ? 443 : 80;
        Socket plain = new Socket();
        try {
            plain.setTcpNoDelay(true);
            plain.setSoTimeout((int) readTimeout.toMillis());
            plain.connect(new InetSocketAddress(endpoint.getHost(), port), (int) SdkClients.CONNECT_TIMEOUT.toMillis());
            socket = secure ? secured(plain, tls.get(), endpoint.getHost(), port) : plain;
        } catch (IOException | RuntimeException e) {
            plain.close();
            throw e;
        }
    }

    private static Socket secured(Socket plain, SSLSocketFactory tls, String host, int port) throws IOException {
        SSLSocket socket = (SSLSocket) tls.createSocket(plain, host, port, true);
        SSLParameters parameters = socket.getSSLParameters();
        parameters.setEndpointIdentificationAlgorithm("HTTPS");
        socket.setSSLParameters(parameters);
        socket.startHandshake();
        return socket;
    }

    boolean isStale() {
        return System.currentTimeMillis() - usedAt > SdkClients.MAX_IDLE.toMillis();
    }

    Reply exchange(byte[] request) throws IOException {
        try {
            socket.getOutputStream().write(request);
            fill();
        } catch (SocketTimeoutException e) {
            throw e;
        } catch (IOException e) {
            throw new ClosedUnanswered(e);
        }
        try {
            return reply();
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            throw new IOException("The answer is not HTTP/1.1", e);
        } finally {
            usedAt = System.currentTimeMillis();
        }
    }

    void close() {
        try {
            // Or closing TLS would wait for a silent server's goodbye.
            socket.setSoTimeout(1);
            socket.close();
        } catch (IOException e) {
            // Nothing more can be done with it.
        }
    }

    private Reply reply() throws IOException {
        String statusLine = line();
        int status = Integer.parseInt(statusLine, 9, 12, 10);
        SdkHttpResponse head =
                headers(SdkHttpResponse.builder().statusCode(status)).build();
        boolean keepAlive = statusLine.startsWith("HTTP/1.1")
                && !head.firstMatchingHeader("Connection").orElse("").equalsIgnoreCase("close");
        ByteArrayOutputStream body = new ByteArrayOutputStream();
        Optional<String> length = head.firstMatchingHeader("Content-Length");
        if (head.firstMatchingHeader("Transfer-Encoding").isPresent()) {
            for (int size = chunkSize(); size != 0; size = chunkSize()) {
                copy(size, body);
                line();
            }
            headers(SdkHttpResponse.builder());
        } else if (length.isPresent()) {
            copy(Integer.parseInt(length.get()), body);
        } else {
            // A body of unknown length is left unread, since the status tells all that a post needs.
            keepAlive &= status == 204;
        }
        return new Reply(head, body.toByteArray(), keepAlive && position == limit);
    }

    private SdkHttpResponse.Builder headers(SdkHttpResponse.Builder head) throws IOException {
        for (int count = 0; count < MAX_HEADERS; count++) {
            String line = line();
            if (line.isEmpty()) {
                return head;
            }
            int colon = line.indexOf(':');
            head.appendHeader(
                    line.substring(0, colon), line.substring(colon + 1).strip());
        }
        throw new IOException("The answer has too many headers");
    }

    private int chunkSize() throws IOException {
        return Integer.parseInt(line().replaceFirst(";.*", "").strip(), 16);
    }

    private void copy(int count, ByteArrayOutputStream body) throws IOException {
        if (count < 0 || count > MAX_BODY_BYTES - body.size()) {
            throw new IOException("The answer's body is over 1 MB");
        }
        for (int left = count; left > 0; ) {
            if (position == limit) {
                fill();
            }
            int taken = Math.min(left, limit - position);
            body.write(buffer, position, taken);
            position += taken;
            left -= taken;
        }
    }

    private String line() throws IOException {
        for (int length = 0; ; length++) {
            if (position + length == limit) {
                fill();
            }
            if (buffer[position + length] == '\n') {
                String line = new String(buffer, position, length, ISO_8859_1);
                position += length + 1;
                return line.stripTrailing();
            }
        }
    }

    /** Moves what is unread to the front, and reads at least one more byte. */
    private void fill() throws IOException {
        System.arraycopy(buffer, position, buffer, 0, limit - position);
        limit -= position;
        position = 0;
        int read = socket.getInputStream().read(buffer, limit, buffer.length - limit);
        if (read <= 0) {
            throw new EOFException(read == 0 ? "The answer has too long a line" : "The answer ends early");
        }
        limit += read;
    }
}
