package dev.gamebase.tests.bench;

import static dev.gamebase.tests.bench.Run.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.management.ThreadMXBean;
import dev.gamebase.client.internal.DeltaReader;
import dev.gamebase.core.internal.delta.DeltaWriter;
import dev.gamebase.core.internal.delta.JsonSpan;
import dev.gamebase.core.internal.json.Json;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** How a delta's time and memory grow with the view. */
final class DeltaGrowth {
    private static final ThreadMXBean THREAD = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private DeltaGrowth() {}

    static void run(Run run) {
        int work = run.count(200_000, 4000);
        for (boolean shuffled : List.of(false, true)) {
            // The first round lets the JIT compiler do its work.
            measure(200, 2 * work / 200, shuffled);
            for (int units : List.of(200, 2000)) {
                run.row(
                        text("A delta of %,d units, a tenth moving%s", units, shuffled ? ", shuffled" : ""),
                        measure(units, work / units, shuffled),
                        "in step");
            }
        }
    }

    private static String measure(int count, int ticks, boolean shuffled) {
        Random random = new Random(1);
        List<World.Unit> units = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            units.add(World.newUnit(id, random));
        }
        JsonSpan base = new JsonSpan(Json.write(new World.View(0, units)));
        JsonNode held = Json.tree(new World.View(0, units));
        long writing = 0;
        long reading = 0;
        long allocated = 0;
        long bytes = 0;
        for (int tick = 1; tick <= ticks; tick++) {
            World.move(units, tick, count / 10, random);
            if (shuffled) {
                Collections.shuffle(units, random);
            }
            JsonSpan view = new JsonSpan(Json.write(new World.View(tick, units)));
            allocated -= THREAD.getCurrentThreadAllocatedBytes();
            long began = THREAD.getCurrentThreadCpuTime();
            String delta = DeltaWriter.between(base, view);
            long written = THREAD.getCurrentThreadCpuTime();
            allocated += THREAD.getCurrentThreadAllocatedBytes();
            held = DeltaReader.apply(held, delta).orElseThrow();
            reading += THREAD.getCurrentThreadCpuTime() - written;
            writing += written - began;
            bytes += delta.length();
            base = view;
        }
        return text(
                "%,d bytes; written in %,d µs with %,d KB allocated; applied in %,d µs",
                bytes / ticks, writing / ticks / 1000, allocated / ticks / 1024, reading / ticks / 1000);
    }
}
