package dev.gamebase.tests.browser;

import static dev.gamebase.tests.browser.Tab.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** The playground in a real browser, against the whole local stack. */
class PlaygroundTest extends BrowserSuite {
    @Test
    void twoPlayersFinishAQuizThroughAReloadAndTheDeathOfItsActor() {
        Tab ana = host("Ana", "quiz");
        ana.fill("#setting-questionCount", "2", Keys.TAB);
        ana.click("#setting-timePerQuestion option[value='30']");
        Tab ben = joinOnAPhone("Ben", ana);

        ben.fill("#chat-text", "good luck", Keys.ENTER);
        ana.sees("#chat .text", "good luck");
        ben.click("#ready");
        ana.sees("#players li:has(.ready)", "Ben");
        ben.sees("#players li:has(.host)", "Ana");
        assertThat(ben.texts("#start")).isEmpty();
        ana.click("#start");

        ben.sees("#question", "Question 1 of 2");
        eventually(() -> assertThat(ben.evaluate("document.querySelector('#flag').naturalWidth > 0"))
                .isEqualTo(true));
        assertFitsItsWidth(ben);
        String chosen = ben.read("#option-2 .country");
        ben.click("#option-2");
        ana.sees(".scores li:has(.check)", "Ben");

        ben.reload();
        ben.sees(".options [aria-pressed='true'] .country", chosen);
        assertThat(ben.texts(".options .right")).isEmpty();
        assertThat(ana.texts(".options [aria-pressed='true']")).isEmpty();

        eventually(() -> {
            // On a busy machine the room can fall asleep again before the kill reaches it.
            ana.click("#kill");
            assertThat(ana.read(".toast:last-child")).contains("Killed the actor");
        });
        long epoch =
                stack.room(ana.read("#lobby-code")).orElseThrow().path("epoch").asLong();
        ana.keyboard().sendKeys("1").perform();
        eventually(() ->
                assertThat(Long.parseLong(ana.read("[data-vital='Epoch']"))).isGreaterThan(epoch));

        for (Tab player : new Tab[] {ana, ben}) {
            player.sees("#question", "Question 2 of 2");
            player.click("#option-0");
        }
        ana.sees("#standings", "Played to the end");
        JsonNode standings =
                stack.get("/lobbies/" + ana.read("#lobby-code")).json().path("standings");
        assertThat(standings.findValuesAsText("name")).containsExactlyInAnyOrder("Ana", "Ben");
        for (Tab player : new Tab[] {ana, ben}) {
            player.sees("#standings", "Played to the end");
            assertThat(player.texts("#standings .name")).isEqualTo(standings.findValuesAsText("name"));
            player.sees("#connection", "Connected");
        }
    }

    @Test
    void markupInANameAChatLineAndANoteStaysText() {
        // The server removes whole tags. A page that parsed what is left would still find entities and open tags.
        String markup = "&lt;b&gt; <img src=x ";
        Tab mallory = host(markup + "M", "echo");
        Tab ben = joinOnAPhone("Ben", mallory);
        String name = ben.read("#players .name");
        assertThat(name).startsWith("&lt;b&gt;");

        mallory.fill(
                "#chat-text",
                "<script>alert(1)</script><b>1 < 2</b> &amp; <3 <img src=x onerror=alert(1) ",
                Keys.ENTER);
        ben.sees("#chat .text", "1 < 2 &amp; <3");
        assertThat(ben.texts("#chat .author")).containsExactly(name);
        ben.click("#inspect");
        ben.sees("#faults .name", name);
        ben.sees("#frames", "lobby.event");
        assertThat(ben.evaluate("document.querySelectorAll('#lobby :is(b, img, script), #inspector img').length"))
                .isEqualTo(0L);

        mallory.click("#end");
        mallory.fill("#end-note", markup, Keys.ENTER);
        ben.sees("#notice", "The host ended the lobby. &lt;b&gt;");
        ben.sees("#games", "Flag quiz");
    }

    @Test
    void aGameWithoutAScreenIsPlayedThroughItsFormWhileASpectatorWatches() {
        Tab ana = host("Ana", "echo");
        String code = ana.read("#lobby-code");
        ana.click("#add-bot");
        ana.click("#start");

        Tab eve = browser.open(stack.httpUrl() + "/", 1280, 800);
        eve.click("#watch-" + code);
        ana.read("#spectators .name");
        eve.read("#received");
        ana.fill("#message-say-n", "4242", Keys.ENTER);
        eve.sees("#received", "\"n\":4242");
        assertThat(eve.texts("#send-say")).isEmpty();

        ana.click("#send-finish");
        eve.sees("#received", "\"reason\":\"cleared\"");
        eve.click("#promote");
        eventually(() -> assertThat(ana.texts("#players li")).hasSize(3));
        ana.click("#players li:last-child [id^='kick-']");
        eve.sees("#notice", "You were removed");
    }
}
