package dev.gamebase.tests.browser;

import static dev.gamebase.tests.browser.Tab.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

class TricksScreenTest extends BrowserSuite {
    @Test
    void onePersonOnAPhoneFindsAMatchPlaysItAndIsOnTheLeaderboard() {
        Tab ana = browser.open(stack.httpUrl() + "/", 360, 640);
        ana.fill("#name", "Ana & co");
        ana.click("#profile-tricks");
        ana.sees("#profile-dialog .facts", "Coins0");
        ana.click("#profile-close");

        ana.click("#find-tricks");

        for (int cards = 5; cards > 0; cards--) {
            int left = cards - 1;
            ana.read("#hand [aria-disabled='false']");
            assertFitsItsWidth(ana);
            if (cards % 2 == 0) {
                ana.tap("#hand [aria-disabled='false']");
            } else {
                ana.keyboard().sendKeys(Keys.ARROW_RIGHT, Keys.ENTER).perform();
            }
            eventually(() -> assertThat(ana.texts("#hand button")).hasSize(left));
        }
        assertThat(ana.texts("#toasts p")).as("cards that the timer played").isEmpty();
        boolean won = ana.read("#prompt[data-state='over']").equals("Your team wins!");
        String coins = won ? "Coins10" : "Coins0";
        ana.sees("#reward", coins);

        ana.click("#lobby:not([hidden]) #find, #home:not([hidden]) #find-tricks");
        ana.sees("#queue-dialog", "Finding a match");
        ana.keyboard().sendKeys(Keys.ESCAPE).perform();
        ana.click("#profile-tricks");
        assertThat(ana.texts("#notice p")).noneMatch(notice -> notice.contains("away"));
        ana.sees("#profile-dialog .facts", coins + "Rating");
        ana.sees("#leaderboard", "Ana & co (you)");
    }
}
