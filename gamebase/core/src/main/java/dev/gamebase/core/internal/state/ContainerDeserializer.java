package dev.gamebase.core.internal.state;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.CollectionDeserializer;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.deser.std.MapDeserializer;
import com.fasterxml.jackson.databind.deser.std.StringCollectionDeserializer;
import com.fasterxml.jackson.databind.introspect.AnnotatedField;
import com.fasterxml.jackson.databind.type.CollectionType;
import com.fasterxml.jackson.databind.type.MapType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a collection or map into the kind of container that its note names. */
@SuppressWarnings("serial")
final class ContainerDeserializer extends DelegatingDeserializer {
    private final JavaType declared;
    private final transient @Nullable BeanProperty property;

    private ContainerDeserializer(JsonDeserializer<?> plain, JavaType declared, @Nullable BeanProperty property) {
        super(plain);
        this.declared = declared;
        this.property = property;
    }

    static BeanDeserializerModifier modifier() {
        return new BeanDeserializerModifier() {
            @Override
            public JsonDeserializer<?> modifyMapDeserializer(
                    DeserializationConfig config, MapType type, BeanDescription bean, JsonDeserializer<?> plain) {
                return plain instanceof MapDeserializer ? new ContainerDeserializer(plain, type, null) : plain;
            }

            @Override
            public JsonDeserializer<?> modifyCollectionDeserializer(
                    DeserializationConfig config,
                    CollectionType type,
                    BeanDescription bean,
                    JsonDeserializer<?> plain) {
                return plain instanceof CollectionDeserializer || plain instanceof StringCollectionDeserializer
                        ? new ContainerDeserializer(plain, type, null)
                        : plain;
            }
        };
    }

    @Override
    protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> plain) {
        return new ContainerDeserializer(plain, declared, property);
    }

    @Override
    public JsonDeserializer<?> createContextual(DeserializationContext context, @Nullable BeanProperty field)
            throws JsonMappingException {
        // Only the context has the type as it was declared. Jackson has replaced Map by LinkedHashMap elsewhere.
        JavaType asked = context.getContextualType();
        JavaType type = asked != null && asked.isContainerType() ? asked : declared;
        return new ContainerDeserializer(
                context.handleSecondaryContextualization(_delegatee, field, type), type, field);
    }

    @Override
    @SuppressWarnings("unchecked")
    public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        Note note = NotedTree.noteAt(parser, context);
        Object made = note == null ? null : Containers.create(note, declared, initialValue(parser));
        if (made == null) {
            return super.deserialize(parser, context);
        }
        Object read = deserialize(parser, context, made instanceof Map ? new LinkedHashMap<>() : new ArrayList<>());
        if (made instanceof Map<?, ?>) {
            // Unlike putAll, this does not enlarge a hash table in advance.
            ((Map<?, ?>) read).forEach(((Map<Object, Object>) made)::put);
        } else {
            ((Collection<Object>) made).addAll((Collection<?>) read);
        }
        if ((made instanceof HashMap<?, ?> || made instanceof HashSet<?>) && !inSameOrder(made, read)) {
            // Many keys in one bucket are kept in an order that depends on their history.
            return read instanceof Collection<?> items ? new LinkedHashSet<>(items) : read;
        }
        return made;
    }

    private static boolean inSameOrder(Object one, Object other) {
        return new ArrayList<>(Containers.keysOf(one)).equals(new ArrayList<>(Containers.keysOf(other)));
    }

    /** Returns what the constructor of the object that is being read has put in this field. */
    private @Nullable Object initialValue(JsonParser parser) {
        Object owner = parser.getParsingContext().getParent().getCurrentValue();
        return property != null
                        && property.getMember() instanceof AnnotatedField field
                        && field.getDeclaringClass().isInstance(owner)
                ? field.getValue(owner)
                : null;
    }
}
