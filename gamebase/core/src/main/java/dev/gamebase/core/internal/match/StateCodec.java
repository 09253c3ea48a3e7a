package dev.gamebase.core.internal.match;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import dev.gamebase.core.internal.json.Json;

/** Writes and reads a game's state, and says what to change when Jackson cannot. */
public final class StateCodec {
    /** The advice that an error gives about state that cannot be restored. */
    public static final String REMEDY = "Build the state from records, or from static classes with a constructor "
            + "without arguments, whose fields have concrete types and form a tree; give an interface @JsonTypeInfo";

    private StateCodec() {}

    public static JsonNode write(Object state) {
        try {
            return Json.tree(state);
        } catch (IllegalArgumentException | StackOverflowError e) {
            String why = e instanceof StackOverflowError ? "it refers to itself" : firstLine(e);
            throw new IllegalStateException(
                    "Jackson cannot write the state " + state.getClass().getName() + ": " + why + ". " + REMEDY);
        }
    }

    public static <S> S read(JsonNode saved, Class<S> type) {
        try {
            return Json.convert(saved, type);
        } catch (IllegalArgumentException e) {
            throw new IllegalStateException(
                    cannotRestore(type, e) + ". If its shape has changed, raise "
                            + "GameSpec.withStateVersion and override Game.migrate",
                    e);
        }
    }

    /** Refuses a class that Jackson could not construct from any JSON. */
    static void check(Class<?> type) {
        try {
            Json.convert(Json.object(), type);
        } catch (IllegalArgumentException e) {
            // Any other failure is about the empty object, not about the class.
            if (e.getCause() instanceof InvalidDefinitionException || lacksCreator(type, e)) {
                throw new IllegalArgumentException(cannotRestore(type, e), e);
            }
        }
    }

    /**
     * Detects a class whose only constructor takes one scalar. Jackson reports that as bad input, not as a bad class.
     */
    private static boolean lacksCreator(Class<?> type, RuntimeException failure) {
        return firstLine(failure).contains("no delegate- or property-based Creator")
                && Json.MAPPER
                                .getSerializationConfig()
                                .introspect(Json.MAPPER.constructType(type))
                                .findJsonValueAccessor()
                        == null;
    }

    private static String cannotRestore(Class<?> type, RuntimeException cause) {
        return "Jackson cannot restore the state " + type.getName() + ": " + firstLine(cause) + ". " + REMEDY;
    }

    private static String firstLine(Throwable cause) {
        String text = String.valueOf(cause.getMessage()).replaceAll("\\s+", " ");
        return text.length() > 500 ? text.substring(0, 500) + "..." : text;
    }
}
