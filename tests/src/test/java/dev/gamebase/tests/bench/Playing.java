package dev.gamebase.tests.bench;

import dev.gamebase.load.internal.LoadPlan;
import dev.gamebase.load.internal.LoadResult;
import dev.gamebase.load.internal.LoadRun;
import dev.gamebase.load.internal.LoadTarget;
import java.io.IOException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** A load that plays in the background while a section does things to the stack. */
final class Playing implements AutoCloseable {
    final LoadRun load;

    private final FutureTask<LoadResult> result;

    Playing(LoadPlan plan, LoadTarget target) throws IOException, InterruptedException {
        load = LoadRun.open(plan, target);
        result = new FutureTask<>(() -> load.play(line -> {}));
        new Thread(result, "pacer").start();
    }

    /** Waits until all that has been sent by now is answered. */
    void catchUp() throws Exception {
        long sent = load.sent();
        Run.until("play to go on", () -> load.confirmed() > sent);
    }

    LoadResult finish() throws InterruptedException, ExecutionException {
        load.stop();
        return result.get();
    }

    @Override
    public void close() {
        result.cancel(true);
        load.close();
    }
}
