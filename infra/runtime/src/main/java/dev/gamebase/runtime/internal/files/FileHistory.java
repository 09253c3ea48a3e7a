package dev.gamebase.runtime.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.ports.internal.History;
import dev.gamebase.ports.internal.HistoryRecords;
import dev.gamebase.ports.internal.StoredReplay;
import dev.gamebase.ports.internal.Unavailable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Stores history in a folder, for local use. File names are digests, so that no id is ever used as a path. Files are
 * written atomically and a match's record is written last, so several processes can share the folder.
 */
public final class FileHistory implements History {
    private static final String MATCHES = "matches";
    private static final String MEMBERS = "members";
    private static final String LOBBIES = "lobbies";
    private static final String PARTS = "parts";
    private static final String REPLAY_PARTS = "replayParts";
    private static final Pattern OWN_FILE = Pattern.compile("[0-9a-f]{64}\\.(json|replay|entry)");

    private final Path root;
    private final Duration retention;
    private final Clock clock;
    private Instant nextPurge = Instant.MIN;

    public FileHistory(Path root, Duration retention, Clock clock) {
        this.root = root;
        this.retention = retention;
        this.clock = clock;
    }

    @Override
    public synchronized void putMatch(JsonNode record, @Nullable String replay) {
        put(wrap(record).put("hasReplay", replay != null), replay);
    }

    @Override
    public synchronized void putLongMatch(JsonNode record, List<StoredReplay.Part> parts) {
        put(wrap(record).set(REPLAY_PARTS, Json.tree(parts)), null);
    }

    @Override
    public void putReplayPart(String name, String text) {
        write(partFile(name), text);
    }

    @Override
    public Optional<Integer> replayPartBytes(String name) {
        return read(partFile(name)).map(text -> text.getBytes(UTF_8).length);
    }

    private void put(JsonNode stored, @Nullable String replay) {
        JsonNode record = stored.path("record");
        purge();
        String gameId = record.path("gameId").asText();
        if (match(gameId).isPresent()) {
            return;
        }
        if (replay != null) {
            write(matchFile(gameId, ".replay"), replay);
        }
        String position = HistoryRecords.position(record);
        for (String memberId : HistoryRecords.people(record)) {
            write(folder(MEMBERS, memberId).resolve(name(position) + ".entry"), position);
        }
        write(matchFile(gameId, ".json"), Json.write(stored));
    }

    @Override
    public synchronized void putLobby(JsonNode record) {
        purge();
        Path file = folder(LOBBIES, record.path("code").asText())
                .resolve(name(HistoryRecords.time(record.path("createdAt"))) + ".json");
        if (stored(file).isEmpty()) {
            write(file, Json.write(wrap(record)));
        }
    }

    @Override
    public Optional<JsonNode> match(String gameId) {
        return stored(matchFile(gameId, ".json")).map(stored -> stored.path("record"));
    }

    @Override
    public Optional<StoredReplay> storedReplay(String gameId) {
        Optional<JsonNode> match = stored(matchFile(gameId, ".json"));
        return match.map(stored -> stored.get(REPLAY_PARTS))
                .map(parts -> StoredReplay.of(parts, name -> read(partFile(name))))
                .or(() -> match.filter(stored -> stored.path("hasReplay").asBoolean())
                        .flatMap(stored -> read(matchFile(gameId, ".replay")))
                        .map(StoredReplay::of));
    }

    @Override
    public Page matchesOf(String memberId, @Nullable String cursor, int limit) {
        String before = cursor == null ? null : HistoryRecords.positionOf(cursor);
        List<String> positions = files(folder(MEMBERS, memberId)).stream()
                .flatMap(file -> read(file).stream())
                .filter(position -> before == null || position.compareTo(before) < 0)
                .sorted(Comparator.reverseOrder())
                .toList();
        List<JsonNode> matches = new ArrayList<>();
        for (String position : positions) {
            Optional<JsonNode> match = match(HistoryRecords.gameIdAt(position))
                    .filter(found -> HistoryRecords.isAt(found, memberId, position));
            if (match.isPresent() && matches.size() == limit) {
                return new Page(matches, HistoryRecords.cursor(HistoryRecords.position(matches.get(limit - 1))));
            }
            match.ifPresent(matches::add);
        }
        return new Page(matches, null);
    }

    @Override
    public Optional<JsonNode> lobby(String code) {
        return files(folder(LOBBIES, code)).stream()
                .flatMap(file -> stored(file).stream())
                .map(stored -> stored.path("record"))
                .max(Comparator.comparingLong(lobby -> lobby.path("createdAt").asLong()));
    }

    private ObjectNode wrap(JsonNode record) {
        return Json.object()
                .put("format", HistoryRecords.FORMAT)
                .put("expiresAt", clock.instant().plus(retention).toEpochMilli())
                .set("record", record);
    }

    private Optional<JsonNode> stored(Path file) {
        Optional<JsonNode> stored = read(file).map(text -> parse(file, text));
        stored.ifPresent(
                found -> HistoryRecords.checkFormat(found.path("format").asInt()));
        return stored.filter(found -> found.path("expiresAt").asLong() > clock.millis());
    }

    private static JsonNode parse(Path file, String text) {
        try {
            return Json.read(text);
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(file + " is damaged: it does not hold JSON", e);
        }
    }

    /** Deletes what has outlived the retention, once an hour. */
    private void purge() {
        Instant now = clock.instant();
        if (now.isBefore(nextPurge)) {
            return;
        }
        nextPurge = now.plus(Duration.ofHours(1));
        List<Path> files = new ArrayList<>(files(root.resolve(MATCHES)));
        for (String index : List.of(MEMBERS, LOBBIES)) {
            list(root.resolve(index)).forEach(folder -> files.addAll(files(folder)));
        }
        deleteOlder(files, now.minus(retention));
        deleteOlder(files(root.resolve(PARTS)), now.minus(retention).minus(StoredReplay.EXTRA_RETENTION));
    }

    private void deleteOlder(List<Path> files, Instant oldest) {
        for (Path file : files) {
            long written = file.toFile().lastModified();
            if (written > 0 && written < oldest.toEpochMilli()) {
                try {
                    Files.deleteIfExists(file);
                } catch (IOException e) {
                    throw failed(e);
                }
            }
        }
    }

    private Path matchFile(String gameId, String ending) {
        return root.resolve(MATCHES).resolve(name(gameId) + ending);
    }

    private Path partFile(String part) {
        return root.resolve(PARTS).resolve(name(part) + ".replay");
    }

    private Path folder(String index, String id) {
        return root.resolve(index).resolve(name(id));
    }

    private static String name(String id) {
        return HistoryRecords.digest(id.getBytes(UTF_8));
    }

    private List<Path> files(Path folder) {
        return list(folder).stream()
                .filter(file -> OWN_FILE.matcher(file.getFileName().toString()).matches())
                .toList();
    }

    private List<Path> list(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        } catch (IOException | UncheckedIOException e) {
            throw failed(e);
        }
    }

    private Optional<String> read(Path file) {
        try {
            return Optional.of(Files.readString(file));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private void write(Path file, String text) {
        try {
            Path draft = Files.createTempFile(Files.createDirectories(file.resolveSibling("")), "draft", ".tmp");
            try {
                Files.write(draft, text.getBytes(UTF_8));
                Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failed(e);
        }
    }

    private Unavailable failed(Exception cause) {
        return new Unavailable("The history folder " + root + " cannot be used: " + cause, cause);
    }
}
