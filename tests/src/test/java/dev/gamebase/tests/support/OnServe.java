package dev.gamebase.tests.support;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Makes every {@link TestStack} of a suite a {@code serve}. {@code -Dgamebase.serve=true} does that for any suite. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@ExtendWith(OnServe.Switch.class)
public @interface OnServe {
    /** Suites run one after another, so a static field is enough. */
    final class Switch implements BeforeAllCallback, AfterAllCallback {
        private static volatile boolean on;

        static boolean isOn() {
            return on || Boolean.getBoolean("gamebase.serve");
        }

        @Override
        public void beforeAll(ExtensionContext context) {
            on = true;
        }

        @Override
        public void afterAll(ExtensionContext context) {
            on = false;
        }
    }
}
