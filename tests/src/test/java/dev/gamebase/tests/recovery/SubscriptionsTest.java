package dev.gamebase.tests.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.gamebase.ports.internal.settings.Setting;
import dev.gamebase.tests.support.EchoMatch;
import dev.gamebase.tests.support.LogLines;
import dev.gamebase.tests.support.TestRedis;
import dev.gamebase.tests.support.TestSocket;
import dev.gamebase.tests.support.TestStack;
import io.lettuce.core.AclSetuserArgs;
import io.lettuce.core.protocol.CommandType;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class SubscriptionsTest {
    @Test
    void theGatewaySubscribesAgainWhenRedisEndsASubscriptionAndSaysWhyItCannot() throws IOException {
        try (TestRedis redis = TestRedis.start();
                RedisProxy proxy = new RedisProxy(redis.port());
                TestStack stack = TestStack.builder()
                        .gateway()
                        .set("redis.url", proxy.url())
                        .start();
                LogLines log = new LogLines()) {
            EchoMatch match = EchoMatch.start(stack);
            String channel = stack.settings().text(Setting.CHANNEL_PREFIX) + match.gameId();
            redis.call(commands ->
                    commands.aclSetuser("default", AclSetuserArgs.Builder.removeCommand(CommandType.SUBSCRIBE)));

            proxy.endSubscriptions();
            await().atMost(TestSocket.PATIENCE).until(() -> log.text().contains("NOPERM"));
            assertThat(log.containing("has ended the subscription to " + channel))
                    .hasSize(1);

            redis.call(commands -> commands.aclSetuser("default", AclSetuserArgs.Builder.allCommands()));
            await().atMost(TestSocket.PATIENCE)
                    .until(() -> redis.call(commands -> commands.pubsubNumsub(channel))
                                    .get(channel)
                            == 1);
            assertThat(match.say(1)).isEqualTo(1);
        }
    }
}
