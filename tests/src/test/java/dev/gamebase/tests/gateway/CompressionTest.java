package dev.gamebase.tests.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CompressionTest {
    private static TestStack stack;

    @BeforeAll
    static void start() {
        stack = TestStack.builder()
                .gateway()
                .set("gateway.compression", true)
                .set("gateway.compressionMegabytes", 1)
                .start();
    }

    @AfterAll
    static void stop() {
        stack.close();
    }

    @Test
    void framesAreCompressedBothWays() throws Exception {
        try (Client ann = Client.compressed()) {
            ann.send(0xC1, deflate("{\"type\":\"sys.ping\",\"t\":7}"));

            Inflater inflater = new Inflater(true);
            inflater.setInput(ann.read(0xC1));
            byte[] text = new byte[1024];
            JsonNode pong = Json.read(new String(text, 0, inflater.inflate(text), UTF_8));
            assertThat(pong.at("/payload/t").asInt()).isEqualTo(7);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {140_000, 20_000_000})
    void aMessageThatInflatesPastTheLimitClosesItsSocket(int length) throws Exception {
        try (Client ann = Client.compressed()) {
            ann.send(0xC1, deflate("x".repeat(length)));

            assertThat(ByteBuffer.wrap(ann.read(0x88)).getShort()).isEqualTo((short) 1009);
        }
    }

    @Test
    void socketsBeyondTheMemoryAreServedUncompressed() throws Exception {
        try (Client a = Client.compressed();
                Client b = Client.compressed();
                Client c = Client.compressed();
                Client fourth = new Client(stack)) {
            assertThat(List.of(a, b, c)).allMatch(client -> client.compressed);
            assertThat(fourth.compressed).isFalse();
            fourth.send(0x81, "{\"type\":\"sys.ping\"}".getBytes(UTF_8));
            assertThat(new String(fourth.read(0x81), UTF_8)).contains("sys.pong");
        }
    }

    @Test
    void itIsOffByDefault() throws Exception {
        try (Client ann = new Client(TestStack.sharedGateway())) {
            assertThat(ann.compressed).isFalse();
        }
    }

    private static byte[] deflate(String text) {
        Deflater deflater = new Deflater(9, true);
        deflater.setInput(text.getBytes(UTF_8));
        byte[] out = new byte[30_000];
        return Arrays.copyOf(out, deflater.deflate(out, 0, out.length, Deflater.SYNC_FLUSH) - 4);
    }

    /** The JDK's WebSocket client knows no extensions. */
    private static final class Client implements AutoCloseable {
        final Socket socket;
        final DataInputStream in;
        final boolean compressed;

        Client(TestStack to) throws IOException {
            socket = new Socket(
                    InetAddress.getLoopbackAddress(), URI.create(to.httpUrl()).getPort());
            socket.setSoTimeout((int) TestSocket.PATIENCE.toMillis());
            in = new DataInputStream(socket.getInputStream());
            socket.getOutputStream()
                    .write(String.join(
                                    "\r\n",
                                    "GET /dev?x-member-id=" + StackClient.unique("ann") + " HTTP/1.1",
                                    "Host: 127.0.0.1",
                                    "Upgrade: websocket",
                                    "Connection: Upgrade",
                                    "Sec-WebSocket-Version: 13",
                                    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
                                    "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits",
                                    "",
                                    "")
                            .getBytes(UTF_8));
            StringBuilder head = new StringBuilder();
            while (head.indexOf("\r\n\r\n") < 0) {
                head.append((char) in.readUnsignedByte());
            }
            assertThat(head).startsWith("HTTP/1.1 101");
            compressed = head.indexOf("permessage-deflate") >= 0;
        }

        /** An earlier test's sockets give their memory back a moment after they close. */
        static Client compressed() {
            return await().pollInSameThread()
                    .atMost(TestSocket.PATIENCE)
                    .until(
                            () -> {
                                Client client = new Client(stack);
                                if (!client.compressed) {
                                    client.close();
                                }
                                return client;
                            },
                            client -> client.compressed);
        }

        void send(int firstByte, byte[] payload) throws IOException {
            ByteBuffer frame = ByteBuffer.allocate(payload.length + 8).put((byte) firstByte);
            if (payload.length < 126) {
                frame.put((byte) (0x80 | payload.length));
            } else {
                frame.put((byte) 0xFE).putShort((short) payload.length);
            }
            socket.getOutputStream().write(frame.putInt(0).put(payload).array(), 0, frame.position());
        }

        byte[] read(int firstByte) throws IOException {
            assertThat(in.readUnsignedByte()).isEqualTo(firstByte);
            return in.readNBytes(in.readUnsignedByte());
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }
    }
}
