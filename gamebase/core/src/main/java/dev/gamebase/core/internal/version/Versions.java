package dev.gamebase.core.internal.version;

import java.util.Arrays;
import java.util.regex.Pattern;

/** Compares the versions of a game's front end: numbers with dots, and a suffix that does not count. */
public final class Versions {
    /** What a version looks like, for an error's message. */
    public static final String FORM = "numbers with dots, such as 1.4.0";

    private static final Pattern VERSION = Pattern.compile("(?=.{1,64}$)\\d{1,9}(\\.\\d{1,9})*([-+][\\w.+-]+)?");

    private Versions() {}

    public static boolean isValid(String version) {
        return VERSION.matcher(version).matches();
    }

    /** Returns the version that a game names as its oldest client, or throws if it is malformed. */
    public static String checked(String oldest) {
        if (!isValid(oldest)) {
            throw new IllegalArgumentException("The oldest client must be " + FORM + ", and '" + oldest + "' is not");
        }
        return oldest;
    }

    public static boolean isOlder(String version, String than) {
        return Arrays.compare(numbers(version), numbers(than)) < 0;
    }

    /** Leaves out zeros at the end, so that 1.4 equals 1.4.0. */
    private static int[] numbers(String version) {
        String dotted = version.replaceFirst("[-+].*", "").replaceFirst("(\\.0+)+$", "");
        return Arrays.stream(dotted.split("\\.", -1))
                .mapToInt(Integer::parseInt)
                .toArray();
    }
}
