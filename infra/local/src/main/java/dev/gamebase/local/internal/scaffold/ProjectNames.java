package dev.gamebase.local.internal.scaffold;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * The names in a new project, derived from its folder's name.
 *
 * @param game the game, the artifact and the stack: {@code liars-dice}
 * @param javaPackage {@code liarsdice}
 * @param javaClass {@code LiarsDice}
 */
record ProjectNames(String game, String javaPackage, String javaClass) {
    /** The length limit of a game's name. */
    private static final int MAX_LENGTH = 40;

    /** Returns valid Java names that do not clash with a type that the generated sources use. */
    static ProjectNames of(String folder, String sources) {
        String words = Normalizer.normalize(folder, Normalizer.Form.NFKD)
                .replaceAll("[\\p{M}'’]", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", "-")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-", "");
        ProjectNames plain = ofWords(words.isEmpty() ? "my-game" : words);
        return plain.areUsableIn(sources) ? plain : ofWords("my-" + words);
    }

    private static ProjectNames ofWords(String words) {
        String game = words.substring(0, Math.min(words.length(), MAX_LENGTH)).replaceAll("-$", "");
        String javaClass = Arrays.stream(game.split("-"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining());
        return new ProjectNames(game, game.replace("-", ""), javaClass);
    }

    private boolean areUsableIn(String sources) {
        return SourceVersion.isName(javaPackage)
                && !javaPackage.equals("java") // The JVM keeps this package for itself.
                && !Pattern.compile("\\b" + javaClass + "\\b").matcher(sources).find();
    }

    String fillIn(String text) {
        return text.replace("@game@", game).replace("@package@", javaPackage).replace("@class@", javaClass);
    }
}
