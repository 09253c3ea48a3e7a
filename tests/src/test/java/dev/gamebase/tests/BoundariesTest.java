package dev.gamebase.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BoundariesTest {
    private static final List<String> MODULES = List.of(
            "core lobby engine ports actor routes testkit client redis aws runtime server load handlers games local"
                    .split(" "));
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.gamebase");

    @ParameterizedTest
    @CsvSource({
        "core, ''",
        "client, ''",
        "lobby, core",
        "games, core lobby",
        "engine, core lobby",
        "testkit, core lobby engine",
        "ports, core lobby engine",
        "actor, core engine ports",
        "routes, core lobby engine ports",
        "redis, core lobby engine ports",
        "aws, core engine ports",
        "runtime, core engine ports actor routes redis",
        "handlers, core engine ports actor routes redis aws runtime",
        "server, core engine ports actor routes redis aws runtime",
        "load, core ports routes client server"
    })
    void dependenciesPointOneWay(String module, String allowed) {
        List<String> forbidden = new ArrayList<>(MODULES);
        forbidden.remove(module);
        forbidden.removeAll(List.of(allowed.split(" ")));

        noClasses()
                .that()
                .resideInAnyPackage(packages(List.of(module)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(forbidden))
                .check(CLASSES);
    }

    @Test
    void noPackagesFormACycle() {
        slices().matching("dev.gamebase.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noTwoClassesShareAName() {
        assertThat(CLASSES.stream()
                        .filter(JavaClass::isTopLevelClass)
                        .map(JavaClass::getSimpleName)
                        .filter(name -> !name.equals("package-info")))
                .doesNotHaveDuplicates();
    }

    @Test
    void whatAGameDependsOnKnowsNothingOfAwsRedisOrNetty() {
        noClasses()
                .that()
                .resideInAnyPackage(packages(
                        List.of("core", "lobby", "engine", "ports", "actor", "routes", "testkit", "client", "games")))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("software.amazon..", "com.amazonaws..", "io.lettuce..", "io.netty..")
                .check(CLASSES);
    }

    @Test
    void theExampleGamesUseOnlyThePublicApi() {
        noClasses()
                .that()
                .resideInAPackage("dev.gamebase.games..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("dev.gamebase..internal..")
                .check(CLASSES);
    }

    private static String[] packages(List<String> modules) {
        return modules.stream().map(module -> "dev.gamebase." + module + "..").toArray(String[]::new);
    }
}
