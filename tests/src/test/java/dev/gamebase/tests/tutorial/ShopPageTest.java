package dev.gamebase.tests.tutorial;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import dev.gamebase.core.Game;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.ReflectionSupport;

/** Follows docs/shop.md. */
class ShopPageTest {
    private static final String SECRET = "whsec_" + "A".repeat(32);

    private static ManualPage page;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        page = new ManualPage("docs/shop.md", folder);
    }

    @TestFactory
    Stream<DynamicTest> theTestsOnThePagePass() throws ClassNotFoundException {
        return page.testsOf("smithy.SmithyTest");
    }

    @Test
    void coinsAreWonAndSpentOnceAlthoughTheShopsFirstAnswerIsLost() throws IOException, ClassNotFoundException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        try (TestStack stack = TestStack.builder()
                .games((Game<?, ?>) ReflectionSupport.newInstance(page.load("smithy.Smithy")))
                .set("backend.url", "http://127.0.0.1:" + server.getAddress().getPort())
                .set("backend.secret", SECRET)
                .start()) {
            String token = stack.backend().tokens().signService("shop", Duration.ofHours(1));
            HttpHandler shop = (HttpHandler)
                    ReflectionSupport.newInstance(page.load("smithy.ShopServer"), stack.httpUrl(), token, SECRET);
            AtomicInteger answersLost = new AtomicInteger();
            server.createContext("/", exchange -> {
                int swords = wallet(stack).path("swords").asInt();
                exchange.setStreams(null, new FilterOutputStream(exchange.getResponseBody()) {
                    @Override
                    public void write(byte[] bytes) throws IOException {
                        if (wallet(stack).path("swords").asInt() > swords) {
                            answersLost.incrementAndGet();
                            throw new IOException("The connection breaks after the sale");
                        }
                        out.write(bytes);
                    }
                });
                shop.handle(exchange);
            });
            server.start();

            TestSocket ann = play(stack);
            assertThat(ann.send("shop").next("notBought").at("/payload/why").asText())
                    .isEqualTo("TOO_POOR");
            ann.send("strike").next("sys.profile");
            play(stack).send("strike").next("sys.profile");

            ann = play(stack);
            assertThat(ann.send("shop").next("bought").path("payload").toString())
                    .isEqualTo("{\"coins\":5,\"swords\":1}");
            ann.send("strike").next("sys.profile");
            assertThat(answersLost).hasValue(1);
            assertThat(wallet(stack).path("coins").asInt()).isEqualTo(15);
            assertThat(wallet(stack).path("swords").asInt()).isEqualTo(1);
        } finally {
            server.stop(0);
        }
    }

    private static TestSocket play(TestStack stack) {
        TestSocket socket = stack.enter(stack.startMatch("smithy", Map.of(), "ann"), "ann");
        socket.stage("running");
        return socket;
    }

    private static JsonNode wallet(TestStack stack) {
        return stack.get("/members/ann/profiles/smithy").json().path("data");
    }
}
