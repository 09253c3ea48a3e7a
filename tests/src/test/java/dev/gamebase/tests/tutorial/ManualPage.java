package dev.gamebase.tests.tutorial;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.gamebase.tests.support.Programs;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The compiled Java of a page of the manual. Each block names its file after the language. A file's first block is a
 * whole class, and later ones go inside it. The code must compile after every block, as it must for a reader.
 */
final class ManualPage {
    private static final Pattern BLOCK =
            Pattern.compile("^```java *(\\S*)\\R(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);

    private final ClassLoader loader;

    ManualPage(String page, Path folder) throws IOException {

        Map<String, String> sources = new LinkedHashMap<>();
        Matcher block = BLOCK.matcher(Files.readString(Programs.checkout().resolve(page)));
        while (block.find()) {
            assertThat(block.group(1)).as("the file of %s", block.group()).endsWith(".java");
            sources.merge(block.group(1), block.group(2), ManualPage::addToClass);
            compile(sources, folder);
        }
        loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    }

    /** Returns the page's files as they are at its end. */
    static Map<String, String> sources(String page) throws IOException {
        Map<String, String> sources = new LinkedHashMap<>();
        BLOCK.matcher(Files.readString(Programs.checkout().resolve(page)))
                .results()
                .forEach(block -> sources.merge(block.group(1), block.group(2), ManualPage::addToClass));
        return sources;
    }

    Class<?> load(String className) throws ClassNotFoundException {
        return loader.loadClass(className);
    }

    Stream<DynamicTest> testsOf(String className) throws ClassNotFoundException {
        Class<?> suite = load(className);
        List<Method> tests = AnnotationSupport.findAnnotatedMethods(suite, Test.class, HierarchyTraversalMode.TOP_DOWN);
        assertThat(tests).isNotEmpty();
        return tests.stream()
                .map(test -> dynamicTest(
                        test.getName(),
                        () -> ReflectionSupport.invokeMethod(test, ReflectionSupport.newInstance(suite))));
    }

    private static String addToClass(String source, String members) {
        return source.substring(0, source.lastIndexOf('}')) + "\n" + members + "}\n";
    }

    static void compile(Map<String, String> sources, Path folder) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("-proc:none", "-d", folder.toString()));
        arguments.addAll(List.of("-cp", System.getProperty("java.class.path") + File.pathSeparator + folder));
        for (Map.Entry<String, String> source : sources.entrySet()) {
            Path file = Files.writeString(folder.resolve(source.getKey()), source.getValue());
            arguments.add(file.toString());
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, output, output, arguments.toArray(String[]::new));
        assertThat(status).as(output.toString(StandardCharsets.UTF_8)).isZero();
    }
}
