package dev.gamebase.tests.tutorial;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/tutorial.md. */
class TutorialTest {
    @TestFactory
    Stream<DynamicTest> theTestsOnThePagePass(@TempDir Path folder) throws IOException, ClassNotFoundException {
        return new ManualPage("docs/tutorial.md", folder).testsOf("liarsdice.LiarsDiceTest");
    }
}
