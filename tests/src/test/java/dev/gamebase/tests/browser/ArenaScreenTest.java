package dev.gamebase.tests.browser;

import static dev.gamebase.tests.browser.Tab.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class ArenaScreenTest extends BrowserSuite {
    /** Notes where the ring around the viewer's own player is drawn. No other circle has its radius. */
    private static final String WATCH_THE_RING = """
            ((arc) => void (CanvasRenderingContext2D.prototype.arc = function (x, y, radius, ...rest) {
              if (radius === 20) window.ringX = Math.round(x);
              arc.call(this, x, y, radius, ...rest);
            }))(CanvasRenderingContext2D.prototype.arc)""";

    /**
     * From the next key press on, keeps the room's frames from the page until the ring has moved. So the order of the
     * two does not depend on how busy the computer is.
     */
    private static final String HOLD_FRAMES_UNTIL_IT_MOVES = """
            addEventListener('keydown', () => {
              const [from, deliver, held] = [ringX, socket.onmessage, []];
              socket.onmessage = (frame) => held.push(frame);
              const look = () => {
                if (ringX === from || held.length === 0) return requestAnimationFrame(look);
                window.movedBeforeAnyAnswer = Math.sign(ringX - from);
                socket.onmessage = deliver;
                held.forEach(deliver);
              };
              look();
            }, {capture: true, once: true})""";

    @Test
    void aSlowedPlayerMovesBeforeTheRoomAnswersAndAnotherDropsIn() {
        Tab ana = host("Ana", "arena");
        ana.click("#inspect");
        ana.click("#inspector-bot");
        ana.click("#start");
        ana.read("#arena");
        // The picker keeps the focus, and must leave the arrow keys to the game.
        ana.click("#faults [data-delay='200']");
        ana.read("#faults [data-delay='200'][aria-pressed='true']");
        ana.evaluate(WATCH_THE_RING);
        eventually(() -> assertThat(ana.evaluate("window.ringX")).isNotNull());

        boolean left = (Long) ana.evaluate("ringX") > 400;
        Keys key = left ? Keys.ARROW_LEFT : Keys.ARROW_RIGHT;
        ana.evaluate(HOLD_FRAMES_UNTIL_IT_MOVES);
        ana.keyboard().keyDown(key).perform();
        eventually(() -> assertThat(ana.evaluate("[window.movedBeforeAnyAnswer, ringX]"))
                .isEqualTo(left ? List.of(-1L, 16L) : List.of(1L, 784L)));
        ana.keyboard().keyUp(key).perform();

        Tab bob = browser.open(stack.httpUrl() + "/", 360, 740);
        bob.fill("#name", "Bob");
        bob.click("#quick-arena");
        bob.sees(".arena .scores .mine", "Bob");
        bob.click("#leave");
        ana.click("#faults [data-delay='0']");
        ana.click("#stop");
        ana.sees("#lobby-head", "Waiting");
    }
}
