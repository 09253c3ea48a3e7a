package dev.gamebase.server.internal.code;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.server.internal.process.Folders;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Reads and copies the entries of a class path, each a jar or a folder of classes. */
public final class Jars {
    private Jars() {}

    /** Returns the jar or folder from which this JVM loads a class. */
    public static Path sourceOf(String className) {
        try {
            Class<?> type = Class.forName(className, false, Jars.class.getClassLoader());
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("Cannot locate " + className, e);
        }
    }

    public static boolean contains(Path source, String name) throws IOException {
        if (Files.isDirectory(source)) {
            return Files.exists(source.resolve(name));
        }
        try (ZipFile jar = new ZipFile(source.toFile())) {
            return jar.getEntry(name) != null;
        }
    }

    /** Writes a jar of the source's chosen entries, uncompressed because it is short-lived. */
    public static void copy(Path source, Path target, Predicate<String> keep) throws IOException {
        try (ZipOutputStream out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(target)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            if (Files.isDirectory(source)) {
                for (Path file : Folders.files(source)) {
                    if (keep.test(nameOf(source, file))) {
                        out.putNextEntry(new ZipEntry(nameOf(source, file)));
                        Files.copy(file, out);
                    }
                }
                return;
            }
            try (ZipFile jar = new ZipFile(source.toFile())) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    if (keep.test(entry.getName())) {
                        out.putNextEntry(new ZipEntry(entry.getName()));
                        try (InputStream content = jar.getInputStream(entry)) {
                            content.transferTo(out);
                        }
                    }
                }
            }
        }
    }

    /** Returns digits that depend on the names and contents of the entries, and not on when they were built. */
    static String fingerprint(Collection<Path> sources) throws IOException {
        CRC32 all = new CRC32();
        for (Path source : sources) {
            checksums(source).forEach((name, checksum) -> all.update((name + ":" + checksum + "\n").getBytes(UTF_8)));
        }
        return Long.toString(all.getValue());
    }

    private static Map<String, Long> checksums(Path source) throws IOException {
        Map<String, Long> checksums = new TreeMap<>();
        if (Files.isDirectory(source)) {
            for (Path file : Folders.files(source)) {
                CRC32 checksum = new CRC32();
                checksum.update(Files.readAllBytes(file));
                checksums.put(nameOf(source, file), checksum.getValue());
            }
        } else {
            try (ZipFile jar = new ZipFile(source.toFile())) {
                jar.stream().forEach(entry -> checksums.put(entry.getName(), entry.getCrc()));
            }
        }
        return checksums;
    }

    private static String nameOf(Path folder, Path file) {
        return folder.relativize(file).toString().replace(File.separatorChar, '/');
    }
}
