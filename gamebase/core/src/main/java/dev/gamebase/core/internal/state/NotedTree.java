package dev.gamebase.core.internal.state;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.ObjectCodec;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.node.TreeTraversingParser;
import java.util.IdentityHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stored JSON that is being read. Notes are tied to its nodes, so they follow a value that a migration moves. */
final class NotedTree {
    private final IdentityHashMap<JsonNode, Note> notes = new IdentityHashMap<>();
    private final StoredValue stored;
    private JsonNode root;

    NotedTree(StoredValue stored) {
        this.stored = stored;
        root = stored.json().deepCopy();
        stored.exact().properties().forEach(entry -> {
            JsonPointer place = JsonPointer.compile(entry.getKey());
            Note note = Note.parse(entry.getValue().asText());
            JsonNode node = root.at(place);
            if (note.kind().equals(CutText.KIND) && node.isTextual()) {
                replace(place, new TextNode(CutText.textOf(note)));
            } else if (node.isInt()) {
                // Jackson has one node for each small number, so this place needs one of its own.
                notes.put(replace(place, new IntNode(node.intValue())), note);
            } else if (!node.isMissingNode()) {
                notes.put(node, note);
            }
        });
    }

    JsonNode root() {
        return root;
    }

    JsonParser parser(ObjectCodec codec) {
        return new TreeTraversingParser(root, codec) {
            @Override
            public void assignCurrentValue(Object value) {
                // Jackson builds a record after its end, and would then make it the current value of the object around
                // it.
                if (!hasToken(JsonToken.END_OBJECT)) {
                    super.assignCurrentValue(value);
                }
            }
        };
    }

    void migrate(UnaryOperator<JsonNode> migration) {
        // A time is an array of numbers. If the migration changes them, the exact time no longer holds.
        IdentityHashMap<JsonNode, JsonNode> times = new IdentityHashMap<>();
        notes.forEach((node, note) -> {
            if (node.isArray() && ExactValues.isKind(note.kind())) {
                times.put(node, node.deepCopy());
            }
        });
        root = migration.apply(root);
        times.forEach((node, before) -> {
            if (!node.equals(before)) {
                notes.remove(node);
            }
        });
        // A migration that copies the tree makes new arrays and objects, which are recognised by their place.
        stored.exact().properties().forEach(entry -> {
            JsonNode node = root.at(entry.getKey());
            Note note = Note.parse(entry.getValue().asText());
            if (node.isContainerNode()
                    && (!ExactValues.isKind(note.kind())
                            || node.equals(stored.json().at(entry.getKey())))) {
                notes.putIfAbsent(node, note);
            }
        });
    }

    /** Returns the note on the value at which the parser stands. */
    static @Nullable Note noteAt(JsonParser parser, DeserializationContext context) {
        return context.getAttribute(NotedTree.class) instanceof NotedTree tree && !tree.notes.isEmpty()
                ? tree.notes.get(nodeAt(parser, context))
                : null;
    }

    /** Returns the value at which the parser stands, unless Jackson is reading from a buffer of its own. */
    static @Nullable JsonNode nodeAt(JsonParser parser, DeserializationContext context) {
        JsonStreamContext place = parser.getParsingContext();
        if (!(context.getAttribute(NotedTree.class) instanceof NotedTree tree)
                || place != context.getParser().getParsingContext()) {
            return null;
        }
        boolean inside = parser.currentToken().isStructStart() || parser.hasToken(JsonToken.FIELD_NAME);
        return tree.at(inside ? place.getParent() : place);
    }

    private JsonNode at(JsonStreamContext place) {
        if (place.inRoot()) {
            return root;
        }
        JsonNode parent = at(place.getParent());
        return place.inArray() ? parent.path(place.getCurrentIndex()) : parent.path(place.getCurrentName());
    }

    private JsonNode replace(JsonPointer place, JsonNode node) {
        if (place.matches()) {
            root = node;
        } else if (root.at(place.head()) instanceof ArrayNode array) {
            array.set(place.last().getMatchingIndex(), node);
        } else {
            ((ObjectNode) root.at(place.head())).set(place.last().getMatchingProperty(), node);
        }
        return node;
    }
}
