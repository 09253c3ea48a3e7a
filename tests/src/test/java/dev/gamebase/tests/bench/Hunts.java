package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import dev.gamebase.core.Game;
import dev.gamebase.tests.tutorial.PlantedBugs;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;

/** How many planted bugs a hunt with the default options finds, how soon, and in how many steps. */
final class Hunts {
    private Hunts() {}

    static void run(Run run) throws Exception {
        for (PlantedBugs.Bug bug : PlantedBugs.ALL) {
            Game<?, ?> game = PlantedBugs.plant(bug, Files.createTempDirectory(run.folder, "bug-"));
            long began = ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
            String result = "missed";
            try {
                PlantedBugs.hunt(game).run();
            } catch (AssertionError report) {
                run.note(report.getMessage());
                String firstTest = report.getMessage().split("@Test", -1)[1];
                result = "found, in "
                        + firstTest
                                .lines()
                                .filter(line -> line.startsWith("        room."))
                                .count() + " steps";
            }
            run.row(
                    bug.name(),
                    text(
                            "%s; %.1f s of processor time",
                            result, (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - began) / 1e9),
                    "10 s");
        }
    }
}
