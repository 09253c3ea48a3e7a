package dev.gamebase.tests.browser;

import static dev.gamebase.tests.browser.Tab.eventually;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.gamebase.tests.support.StackClient;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import java.io.IOException;
import java.net.ConnectException;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** {@code dev --lan}, with a second loopback address in the place of the network's. */
class LocalNetworkTest {
    private static final String NETWORK = "127.0.0.2";

    private static TestStack stack;
    private static StackClient phone;

    @BeforeAll
    static void start() {
        assumeTrue(System.getProperty("os.name").equals("Linux"), "Only Linux has " + NETWORK + " by default");
        stack = TestStack.builder().with(options -> options.lan(NETWORK)).start();
        phone = new StackClient(stack.dev().lanUrl().orElseThrow());
    }

    @AfterAll
    static void stop() {
        if (stack != null) {
            stack.close();
        }
    }

    @Test
    void withoutTheFlagNothingListensThere() {
        assertThatThrownBy(() -> new Socket(NETWORK, TestStack.shared().dev().port()).close())
                .isInstanceOf(ConnectException.class);
    }

    @Test
    void theDevelopersRoutesAndTheStandInsAreClosed() {
        stack.connect("ann");
        eventually(() -> assertThat(stack.dev().connectionOf("ann")).isPresent());
        String connection =
                "/dev/@connections/" + stack.dev().connectionOf("ann").orElseThrow();

        assertThat(phone.get("/_dev/rooms").status()).isEqualTo(403);
        assertThat(phone.post("/_dev/faults", Map.of("memberId", "ann", "postDelayMillis", 9))
                        .status())
                .isEqualTo(403);
        assertThat(phone.post(connection, Map.of()).status()).isEqualTo(404);
        assertThat(phone.post("/2015-03-31/functions/gamebase-actor/invocations", Map.of())
                        .body())
                .contains("NOT_FOUND");
        assertThat(phone.post("/", Map.of(), "X-Amz-Target", "AmazonSQS.SendMessage")
                        .status())
                .isEqualTo(404);
        assertThat(stack.post(connection, Map.of()).status()).isEqualTo(200);
        assertThat(stack.get("/_dev/faults").json()).isEmpty();
    }

    @Test
    void serviceRoutesNeedAServiceTokenAndAPlayerReadsOnlyItsOwn() {
        JsonNode guest = phone.post("/guest", Map.of("name", "Ben")).json();
        String[] token = {"Authorization", "Bearer " + guest.path("token").asText()};
        JsonNode start = StackClient.startEvent("lan", "echo", Map.of(), "ann");

        assertThat(phone.post("/matches", start).status()).isEqualTo(401);
        assertThat(phone.post("/matches", start, token).status()).isEqualTo(403);
        assertThat(phone.get("/rooms", token).status()).isEqualTo(403);
        assertThat(phone.get("/members/ann/matches", token).status()).isEqualTo(403);
        assertThat(phone.get("/members/" + guest.path("memberId").asText() + "/matches", token)
                        .status())
                .isEqualTo(200);
        assertThat(stack.get("/rooms").status()).isEqualTo(200);
    }

    @Test
    void aSocketNeedsASignedTokenAndThisSitesOrigin() throws IOException {
        String token =
                phone.post("/guest", Map.of("name", "Ben")).json().path("token").asText();
        for (String query : List.of("?x-member-id=ann", "?x-member-id=ann&token=", "?x-member-id=ann&token=a.b.c")) {
            assertRejected(() -> TestSocket.open(phone.socketUrl() + query), 401);
        }
        assertRejected(() -> TestSocket.open(phone.socketUrl(), to -> to.header("x-member-id", "ann")), 401);
        String signed = phone.socketUrl() + "?x-member-id=ann&token=" + token;
        assertRejected(() -> TestSocket.open(signed, to -> to.header("Origin", "https://elsewhere.example")), 403);

        JsonNode lobby =
                TestSocket.open(signed).send("lobby.create", "game", "echo").next("lobby.state");
        assertThat(lobby.at("/payload/myId").asText()).startsWith("guest-");

        // Claiming the machine's own name does not make a request local.
        try (Socket raw = new Socket(NETWORK, stack.dev().port())) {
            raw.getOutputStream().write("GET /rooms HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n".getBytes(US_ASCII));
            assertThat(new String(raw.getInputStream().readNBytes(12), US_ASCII))
                    .isEqualTo("HTTP/1.1 403");
        }
    }

    @Test
    void aPhonePlaysTheQuizWithTheMachinesOwnerAndBothSeeTheFlag() {
        Chromium browser = Chromium.shared(LocalNetworkTest.class);
        try {
            Tab ana = browser.open(stack.httpUrl() + "/playground", 1280, 800);
            ana.click("#create-quiz");
            Tab ben = browser.open(phone.httpUrl() + "/?join=" + ana.read("#lobby-code"), 390, 720);
            ben.fill("#name", "Ben", Keys.ENTER);
            ana.click("#start");

            for (Tab player : List.of(ana, ben)) {
                eventually(() -> assertThat(
                                player.evaluate(
                                        "document.querySelector('#flag').naturalWidth > 0 && document.querySelector('#flag').src"))
                        .asString()
                        .startsWith(phone.httpUrl()));
            }
            assertThat(ben.texts("#inspect")).isEmpty();
            assertThat(browser.errors()).isEmpty();
        } finally {
            browser.closeTabs();
        }
    }

    private static void assertRejected(Runnable handshake, int status) {
        assertThatThrownBy(handshake::run)
                .isInstanceOfSatisfying(
                        TestSocket.Rejected.class,
                        refusal -> assertThat(refusal.status).isEqualTo(status));
    }
}
