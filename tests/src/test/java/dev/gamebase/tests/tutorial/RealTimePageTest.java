package dev.gamebase.tests.tutorial;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/real-time.md. */
class RealTimePageTest {
    @TestFactory
    Stream<DynamicTest> theTestOnThePagePasses(@TempDir Path folder) throws IOException, ClassNotFoundException {
        return new ManualPage("docs/real-time.md", folder).testsOf("hunt.HuntTest");
    }
}
