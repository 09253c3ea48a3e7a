package dev.gamebase.lobby.internal;

import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells HTML from other words in angle brackets, such as {@code List<String>} or {@code <bob@example.com>}. */
final class Markup {
    private static final Pattern BRACKETS = Pattern.compile("<(?:[!?]|(/?)([A-Za-z][^\\s/<>]*+))([^<>]*+)>");
    private static final Pattern ATTRIBUTE = Pattern.compile("[\\s/\"'][A-Za-z][\\w:-]*+\\s*+=");

    /** Elements that run code or swallow the text after them, however they are written. */
    private static final Set<String> ACTIVE = words("""
            script style iframe frameset noembed noframes noscript plaintext svg template textarea title xmp""");

    private static final Set<String> ELEMENTS = words("""
            a abbr address area article aside audio b base bdi bdo big blink blockquote body br button canvas caption
            center cite code col colgroup data datalist dd del details dfn dialog div dl dt em embed fieldset figcaption
            figure font footer form frame h1 h2 h3 h4 h5 h6 head header hgroup hr html i img input ins kbd label legend
            li link main map mark marquee math menu meta meter nav nobr object ol optgroup option output p picture pre
            progress q rp rt ruby s samp search section select slot small source span strike strong sub summary sup
            table tbody td tfoot th thead time tr track tt u ul var video wbr""");

    private Markup() {}

    /** Removes tags and comments, also those that removing another one uncovers. */
    static String strip(String text) {
        String stripped = BRACKETS.matcher(text)
                .replaceAll(found -> isHtml(found, text) ? "" : Matcher.quoteReplacement(found.group()));
        return stripped.equals(text) ? text : strip(stripped);
    }

    private static boolean isHtml(MatchResult found, String text) {
        String written = found.group(2);
        String rest = found.group(3);
        if (written == null
                || !found.group(1).isEmpty()
                || ATTRIBUTE.matcher(rest).find()) {
            return true;
        }
        String name = written.toLowerCase(Locale.ROOT);
        if (ACTIVE.contains(name) || text.toLowerCase(Locale.ROOT).contains("</" + name + ">")) {
            return true;
        }
        // <Link> is a name, <A> a type parameter, and "a<b and c>d" a comparison.
        boolean capitalised =
                Character.isUpperCase(written.charAt(0)) && written.substring(1).equals(name.substring(1));
        boolean comparison = name.length() == 1 && rest.chars().anyMatch(Character::isLetterOrDigit);
        return ELEMENTS.contains(name) && !capitalised && !comparison;
    }

    private static Set<String> words(String text) {
        return Set.of(text.split("\\s+", -1));
    }
}
