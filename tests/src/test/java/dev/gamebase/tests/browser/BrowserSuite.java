package dev.gamebase.tests.browser;

import static org.assertj.core.api.Assertions.assertThat;

import dev.gamebase.tests.support.TestStack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInfo;
import org.openqa.selenium.Keys;

/** Tests of pages. They share one browser, and fail if a page reports an error. */
abstract class BrowserSuite {
    static Chromium browser;
    static TestStack stack;

    /** Parts of the errors that a test causes on purpose. */
    final List<String> expectedErrors = new ArrayList<>();

    @BeforeAll
    static void startTheBrowser(TestInfo suite) {
        browser = Chromium.shared(suite.getTestClass().orElseThrow());
        stack = TestStack.shared();
    }

    @AfterEach
    void thePagesReportedNoError() {
        try {
            assertThat(browser.errors())
                    .allMatch(error -> expectedErrors.stream().anyMatch(error::contains));
        } finally {
            browser.closeTabs();
        }
    }

    static Tab host(String name, String game) {
        return host(stack.httpUrl(), name, game, "");
    }

    static Tab host(String url, String name, String game, String preset) {
        Tab tab = browser.open(url + "/", 1280, 800);
        tab.fill("#name", name);
        if (!preset.isEmpty()) {
            tab.click("#preset option[value='" + preset + "']");
        }
        tab.click("#create-" + game);
        tab.read("#lobby-code");
        return tab;
    }

    /** Follows the host's invitation link, and joins by keyboard. */
    static Tab joinOnAPhone(String name, Tab host) {
        Tab tab = browser.open((String) host.evaluate("document.querySelector('#second-player').href"), 360, 740);
        tab.fill("#name", name, Keys.ENTER);
        host.sees("#players .name", name);
        tab.read("#lobby-code");
        assertFitsItsWidth(tab);
        return tab;
    }

    static void assertFitsItsWidth(Tab tab) {
        assertThat(tab.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .isEqualTo(0L);
    }
}
