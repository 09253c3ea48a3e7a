package dev.gamebase.tests.support;

import static org.awaitility.Awaitility.await;

import dev.gamebase.server.internal.process.RedisServer;
import io.lettuce.core.MigrateArgs;
import io.lettuce.core.api.sync.RedisCommands;
import io.lettuce.core.cluster.SlotHash;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A real Redis cluster that speaks TLS. Its slots are divided evenly, and it has no replicas. */
public final class TestCluster implements AutoCloseable {
    private final List<TestRedis> nodes = new ArrayList<>();
    private final List<Integer> tlsPorts = new ArrayList<>();

    public TestCluster(int size) {
        for (int i = 0; i < size; i++) {
            int port = RedisServer.freePort();
            TestRedis node = TestCertificate.trusted()
                    .startRedis(
                            port,
                            "--cluster-enabled",
                            "yes",
                            "--tls-cluster",
                            "yes",
                            "--cluster-announce-ip",
                            "127.0.0.1",
                            "--cluster-require-full-coverage",
                            "no");
            nodes.add(node);
            tlsPorts.add(port);
            int[] slots = IntStream.range(i * SlotHash.SLOT_COUNT / size, (i + 1) * SlotHash.SLOT_COUNT / size)
                    .toArray();
            node.call(redis -> redis.clusterAddSlots(slots));
            node.call(redis -> redis.clusterSetConfigEpoch(nodes.size()));
        }
        for (int i = 1; i < size; i++) {
            int port = tlsPorts.get(i);
            nodes.subList(0, i).forEach(node -> node.call(redis -> redis.clusterMeet("127.0.0.1", port)));
        }
        for (TestRedis node : nodes) {
            await().atMost(TestSocket.PATIENCE).until(() -> {
                String info = node.call(RedisCommands::clusterInfo);
                return info.contains("cluster_state:ok") && info.contains("cluster_slots_ok:" + SlotHash.SLOT_COUNT);
            });
        }
    }

    /** Returns the URL of the first node. Another JVM needs {@link TestCertificate#jvmOptions} to trust it. */
    public String url() {
        return "rediss://127.0.0.1:" + tlsPort(0);
    }

    public int tlsPort(int node) {
        return tlsPorts.get(node);
    }

    public TestRedis node(int index) {
        return nodes.get(index);
    }

    /** Returns the index of the node that had this key's slot at the start. */
    public int firstOwnerOf(String key) {
        return ((SlotHash.getSlot(key) + 1) * nodes.size() - 1) / SlotHash.SLOT_COUNT;
    }

    /** Moves a key's slot as {@code redis-cli --cluster} does, and runs something after the first key has moved. */
    public void moveSlot(String key, int from, int to, Runnable meanwhile) {
        int slot = SlotHash.getSlot(key);
        String source = node(from).call(RedisCommands::clusterMyId);
        String target = node(to).call(RedisCommands::clusterMyId);
        node(to).call(redis -> redis.clusterSetSlotImporting(slot, source));
        node(from).call(redis -> redis.clusterSetSlotMigrating(slot, target));
        migrate(slot, from, to, 1);
        meanwhile.run();
        await().atMost(TestSocket.PATIENCE).until(() -> migrate(slot, from, to, 100) == 0);
        node(to).call(redis -> redis.clusterSetSlotNode(slot, target));
        nodes.forEach(node -> node.call(redis -> redis.clusterSetSlotNode(slot, target)));
    }

    private int migrate(int slot, int from, int to, int most) {
        List<String> keys = node(from).call(redis -> redis.clusterGetKeysInSlot(slot, most));
        if (!keys.isEmpty()) {
            node(from).call(redis -> redis.migrate("127.0.0.1", tlsPort(to), 0, 5000, MigrateArgs.Builder.keys(keys)));
        }
        return keys.size();
    }

    @Override
    public void close() {
        nodes.forEach(TestRedis::close);
    }
}
