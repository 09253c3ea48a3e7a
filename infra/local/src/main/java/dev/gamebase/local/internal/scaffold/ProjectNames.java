package dev.gamebase.local.internal.scaffold;

import static java.util.stream.Collectors.joining;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;

/**
 * What a project calls things, made from its folder's name.
 *
 * @param game the game, the artifact and the stack: {@code liars-dice}
 * @param javaPackage {@code liarsdice}
 * @param javaClass {@code LiarsDice}
 */
record ProjectNames(String game, String javaPackage, String javaClass) {
    /** A game's name holds no more. */
    private static final int LONGEST = 40;

    /** Returns names that are valid in the sources, and that hide no type which they mention. */
    static ProjectNames of(String folder, String sources) {
        String words = Normalizer.normalize(folder, Normalizer.Form.NFKD)
                .replaceAll("[\\p{M}'’]", "")
                .replaceAll("(?<=[a-z])(?=[A-Z])", "-")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceAll("^-", "");
        ProjectNames plain = ofWords(words.isEmpty() ? "my-game" : words);
        return plain.fit(sources) ? plain : ofWords("my-" + words);
    }

    private static ProjectNames ofWords(String words) {
        String game = words.substring(0, Math.min(words.length(), LONGEST)).replaceAll("-$", "");
        String javaClass = Arrays.stream(game.split("-"))
                .map(word -> Character.toUpperCase(word.charAt(0)) + word.substring(1))
                .collect(joining());
        return new ProjectNames(game, game.replace("-", ""), javaClass);
    }

    private boolean fit(String sources) {
        return SourceVersion.isName(javaPackage)
                && !javaPackage.equals("java") // The JVM keeps this package for itself.
                && !Pattern.compile("\\b" + javaClass + "\\b").matcher(sources).find();
    }

    String fillIn(String text) {
        return text.replace("@game@", game).replace("@package@", javaPackage).replace("@class@", javaClass);
    }
}
