package dev.gamebase.redis.internal;

import dev.gamebase.ports.internal.RankIndex;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps each leaderboard in a sorted set and a hash, which share a slot. The number in a key's name is its format. */
public final class RedisRankIndex implements RankIndex {
    private static final Script PUT = Script.load("ranks", "ranks-put");
    private static final Script COPYING = Script.load("clock", "ranks", "ranks-copying");
    private static final Script COPY = Script.load("clock", "ranks", "ranks-copy");
    private static final Script PAGE = Script.load("ranks", "ranks-page");

    private final RedisConnection redis;

    public RedisRankIndex(RedisConnection redis) {
        this.redis = redis;
    }

    @Override
    public void put(String board, Score score) {
        run(PUT, board, arguments(score));
    }

    @Override
    public Optional<Copying> copying(String board) {
        ScriptReply reply = run(COPYING, board, List.of(UUID.randomUUID().toString()));
        if (!reply.hasNext()) {
            return Optional.empty();
        }
        String id = reply.text();
        String cursor = reply.text();
        return Optional.of(new Copying(id, cursor.isEmpty() ? null : cursor));
    }

    @Override
    public void copy(String board, Copying from, List<Score> page, @Nullable String next) {
        List<String> arguments =
                new ArrayList<>(List.of(from.id(), Objects.toString(from.cursor(), ""), Objects.toString(next, "")));
        page.forEach(score -> arguments.addAll(arguments(score)));
        run(COPY, board, arguments);
    }

    @Override
    public Optional<Rows> after(String board, @Nullable Place place, int limit) {
        return place == null
                ? page(board, "top", "", BigDecimal.ZERO, limit)
                : page(board, "after", place.memberId(), place.score(), limit);
    }

    @Override
    public Optional<Rows> around(String board, String memberId, int limit) {
        return page(board, "around", memberId, BigDecimal.ZERO, limit);
    }

    private Optional<Rows> page(String board, String mode, String memberId, BigDecimal score, int limit) {
        ScriptReply reply = run(PAGE, board, List.of(mode, memberId, score.toPlainString(), Integer.toString(limit)));
        if (!reply.hasNext()) {
            return Optional.empty();
        }
        boolean more = reply.number() == 1;
        List<Row> rows = new ArrayList<>();
        while (reply.hasNext()) {
            String member = reply.text();
            long rank = reply.number();
            String[] entry = reply.text().split(" ", 3);
            rows.add(new Row(member, entry[2], rank, new BigDecimal(entry[1])));
        }
        return Optional.of(new Rows(rows, more));
    }

    private static List<String> arguments(Score score) {
        return List.of(
                score.memberId(),
                Long.toString(score.version()),
                score.score() == null ? "" : score.score().toPlainString(),
                score.name());
    }

    private ScriptReply run(Script script, String board, List<String> arguments) {
        return new ScriptReply(
                redis.run(script, List.of(redis.key(board, "order:1"), redis.key(board, "entries:1")), arguments));
    }
}
