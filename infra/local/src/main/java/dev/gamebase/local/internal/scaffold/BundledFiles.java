package dev.gamebase.local.internal.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.gamebase.server.internal.code.Jars;
import dev.gamebase.server.internal.process.UserError;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import picocli.CommandLine;

/**
 * What the command line's jar carries under {@code scaffold/}: the files of a new project, and in {@code checkout/} the
 * parts of the checkout that the build copies there. With them the jar needs no checkout.
 */
final class BundledFiles implements AutoCloseable {
    private final FileSystem files;

    BundledFiles() throws IOException {
        files = FileSystems.newFileSystem(jar());
    }

    /** Returns the runnable jar that this class came from. */
    static Path jar() {
        Path source = Jars.sourceOf(BundledFiles.class.getName());
        if (!source.equals(Jars.sourceOf(CommandLine.class.getName()))) {
            throw new UserError("This command needs the packaged command line: run bin/gamebase or gamebase-cli.jar");
        }
        return source;
    }

    static String version() {
        return requireNonNull(
                BundledFiles.class.getPackage().getImplementationVersion(), "The manifest has no version");
    }

    static String text(String name) {
        try (InputStream in = BundledFiles.class.getResourceAsStream("/scaffold/" + name)) {
            return new String(requireNonNull(in, name).readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the folders of the modules that a game's project can depend on. This module's pom.xml selects them. */
    List<String> modules() throws IOException {
        Path root = checkout("");
        try (Stream<Path> poms = Files.find(root, 3, (file, attributes) -> file.endsWith("pom.xml"))) {
            return poms.map(pom -> root.relativize(pom.getParent()).toString())
                    .filter(name -> !name.isEmpty())
                    .toList();
        }
    }

    /** Copies a file of the checkout. */
    void extract(String name, Path target) throws IOException {
        Files.copy(checkout(name), target);
    }

    /** Writes a folder of the checkout as a jar. */
    void zip(String name, Path target) throws IOException {
        Path folder = checkout(name);
        try (Stream<Path> all = Files.walk(folder);
                ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(target))) {
            for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                out.putNextEntry(new ZipEntry(folder.relativize(file).toString()));
                Files.copy(file, out);
            }
        }
    }

    private Path checkout(String name) {
        return files.getPath("/scaffold/checkout", name);
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
