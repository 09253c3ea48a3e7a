package dev.gamebase.core.internal.types;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.gamebase.core.internal.json.Json;
import dev.gamebase.core.internal.json.SealedTypes;
import dev.gamebase.core.internal.json.WireJson;
import dev.gamebase.core.internal.message.RecordBinder;
import dev.gamebase.core.internal.message.RecordShape;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds the shapes of Java types, by asking the code that reads messages and the serializers that write the rest. */
final class Shapes {
    private record Key(JavaType type, boolean sent) {}

    /** The shapes of classes, by names that are unique within one game. */
    final Map<String, Shape> named = new LinkedHashMap<>();

    private final Map<Key, Shape.Named> known = new HashMap<>();
    private final SerializerProvider provider = WireJson.MAPPER.getSerializerProviderInstance();

    /** Returns the shape in which a client sends a message. */
    Shape ofMessage(Class<?> root) {
        return new Shape.Union(SealedTypes.cases(root).stream()
                .<Shape>map(type -> new Shape.Tagged(
                        SealedTypes.TAG, SealedTypes.nameOf(type), sent(provider.constructType(type), false)))
                .toList());
    }

    Shape ofPayload(Class<?> type) {
        // The frame's type names a payload, so its own case is not named.
        return SealedTypes.isSealed(type)
                ? new Shape.Union(
                        SealedTypes.cases(type).stream().map(this::ofPayload).toList())
                : received(provider.constructType(type), null, null);
    }

    Shape ofView(AnnotatedType declared) {
        JavaType type = provider.constructType(declared.getType());
        return SealedTypes.isCase(type.getRawClass()) && !type.isAbstract()
                ? tagged(type)
                : received(type, null, declared);
    }

    /** Follows {@link RecordBinder}. */
    private Shape sent(JavaType type, boolean quoted) {
        Class<?> raw = type.getRawClass();
        if (raw == Optional.class) {
            return sent(type.getContentType(), quoted);
        }
        if (type.isMapLikeType()) {
            return new Shape.MapOf(keys(type), sent(type.getContentType(), quoted));
        }
        if (type.isContainerType() && raw != byte[].class) {
            return new Shape.ListOf(sent(type.getContentType(), quoted));
        }
        if (SealedTypes.isSealed(raw)) {
            return name(
                    type,
                    true,
                    () -> new Shape.Union(SealedTypes.cases(raw).stream()
                            .map(each -> each.isRecord()
                                    ? new Shape.Tagged(
                                            SealedTypes.TAG,
                                            SealedTypes.nameOf(each),
                                            sent(provider.constructType(each), false))
                                    : tagged(provider.constructType(each)))
                            .toList()));
        }
        if (raw.isRecord() && !type.hasGenericTypes()) {
            return name(
                    type,
                    true,
                    () -> new Shape.Fields(RecordShape.of(raw).fields().stream()
                            .map(field -> {
                                Shape shape = sent(field.type(), field.quoted());
                                return new Shape.Field(
                                        field.name(), field.required() ? shape : shape.orNull(), !field.required());
                            })
                            .toList()));
        }
        return quoted ? Shape.Scalar.DIGITS : received(type, null, null);
    }

    private Shape received(JavaType type, @Nullable BeanProperty property, @Nullable AnnotatedType declared) {
        Class<?> raw = type.getRawClass();
        if (type.isReferenceType()) {
            return content(type, property, declared).orNull();
        }
        if (SealedTypes.isSealed(raw)) {
            return name(
                    type,
                    false,
                    () -> new Shape.Union(SealedTypes.cases(raw).stream()
                            .map(each -> tagged(provider.getTypeFactory().constructSpecializedType(type, each)))
                            .toList()));
        }
        try {
            TypeSerializer tags = provider.findTypeSerializer(type);
            return tags == null ? untagged(type, property, declared) : annotatedCases(type, tags);
        } catch (JsonMappingException e) {
            throw new IllegalArgumentException(raw.getName() + " cannot be sent: " + e.getOriginalMessage(), e);
        }
    }

    private Shape untagged(JavaType type, @Nullable BeanProperty property, @Nullable AnnotatedType declared)
            throws JsonMappingException {
        Class<?> raw = type.getRawClass();
        if (raw == Object.class || JsonNode.class.isAssignableFrom(raw)) {
            return Shape.Scalar.UNKNOWN;
        }
        JsonSerializer<?> serializer = provider.findValueSerializer(type, property);
        if (serializer instanceof BeanSerializerBase bean) {
            // What an open type sends depends on the class of each value.
            return type.isAbstract() ? Shape.Scalar.UNKNOWN : name(type, false, () -> fields(type, bean));
        }
        if (type.isEnumType()) {
            return name(
                    type,
                    false,
                    () -> new Shape.Constants(Arrays.stream(raw.getEnumConstants())
                            .map(Json::tree)
                            .toList()));
        }
        AnnotatedMember value = provider.getConfig().introspect(type).findJsonValueAccessor();
        if (value != null) {
            return received(value.getType(), null, null);
        }
        if (type.isMapLikeType()) {
            return new Shape.MapOf(keys(type), content(type, property, declared));
        }
        if (raw == byte[].class || raw == char[].class) {
            return Shape.Scalar.STRING;
        }
        if (type.isContainerType()) {
            return new Shape.ListOf(content(type, type.getContentType().isPrimitive() ? null : property, declared));
        }
        return FormatProbe.shapeOf(serializer, type, provider);
    }

    private Shape content(JavaType type, @Nullable BeanProperty property, @Nullable AnnotatedType declared) {
        AnnotatedType inner = null;
        if (declared instanceof AnnotatedArrayType array) {
            inner = array.getAnnotatedGenericComponentType();
        } else if (declared instanceof AnnotatedParameterizedType generic) {
            AnnotatedType[] arguments = generic.getAnnotatedActualTypeArguments();
            inner = arguments[arguments.length - 1];
        }
        Shape shape = received(type.getContentType(), property, inner);
        return inner != null && RecordShape.isNullable(inner) ? shape.orNull() : shape;
    }

    private Shape keys(JavaType map) {
        return map.getKeyType().isEnumType()
                        && Json.tree(map.getKeyType().getRawClass().getEnumConstants())
                                .path(0)
                                .isTextual()
                ? received(map.getKeyType(), null, null)
                : Shape.Scalar.STRING;
    }

    private Shape tagged(JavaType type) {
        Shape shape = received(type, null, null);
        boolean getsTag = resolve(shape) instanceof Shape.Fields object
                && object.fields().stream().noneMatch(field -> field.name().equals(SealedTypes.TAG));
        return getsTag ? new Shape.Tagged(SealedTypes.TAG, SealedTypes.nameOf(type.getRawClass()), shape) : shape;
    }

    /** Describes a type with {@code @JsonTypeInfo}, if its name is a field and all its cases are known. */
    private Shape annotatedCases(JavaType type, TypeSerializer tags) throws JsonMappingException {
        List<Shape> cases = new ArrayList<>();
        for (Class<?> each : SealedTypes.cases(type.getRawClass())) {
            JavaType concrete = provider.constructType(each);
            if (concrete.isAbstract() || tags.getTypeInclusion() != JsonTypeInfo.As.PROPERTY) {
                return Shape.Scalar.UNKNOWN;
            }
            cases.add(new Shape.Tagged(
                    tags.getPropertyName(),
                    tags.getTypeIdResolver().idFromValueAndType(null, each),
                    untagged(concrete, null, null)));
        }
        return new Shape.Union(cases);
    }

    private Shape fields(JavaType type, BeanSerializerBase serializer) {
        BeanDescription bean = provider.getConfig().introspect(type);
        JsonInclude.Value ofClass = bean.findPropertyInclusion(JsonInclude.Value.empty());
        List<Shape.Field> fields = new ArrayList<>();
        serializer.properties().forEachRemaining(writer -> {
            BeanPropertyWriter property = (BeanPropertyWriter) writer;
            JsonInclude.Include rule = ofClass.withOverrides(
                            provider.getAnnotationIntrospector().findPropertyInclusion(property.getMember()))
                    .getValueInclusion();
            Field member = fieldOf(property);
            AnnotatedType declared = member == null ? null : member.getAnnotatedType();
            boolean nullable = member != null
                    && (RecordShape.isNullable(member) || RecordShape.isNullable(member.getAnnotatedType()));
            Shape shape = shapeOf(property, declared);
            if (property.isUnwrapping() && resolve(shape) instanceof Shape.Fields inner) {
                fields.addAll(inner.fields());
                return;
            }
            boolean optional = switch (rule) {
                case ALWAYS, USE_DEFAULTS -> false;
                case NON_NULL -> nullable;
                case NON_ABSENT -> nullable || property.getType().isReferenceType();
                default -> true;
            };
            fields.add(new Shape.Field(property.getName(), nullable && !optional ? shape.orNull() : shape, optional));
        });
        return new Shape.Fields(fields);
    }

    private Shape shapeOf(BeanPropertyWriter property, @Nullable AnnotatedType declared) {
        JsonSerialize custom = property.getAnnotation(JsonSerialize.class);
        if (custom != null && custom.using() != JsonSerializer.None.class) {
            return custom.using() == ToStringSerializer.class ? Shape.Scalar.STRING : Shape.Scalar.UNKNOWN;
        }
        return received(property.getType(), property, declared);
    }

    /** Jackson reads a record through its accessors, but the annotations of its components are on its fields too. */
    private static @Nullable Field fieldOf(BeanPropertyWriter property) {
        return Arrays.stream(property.getMember().getDeclaringClass().getDeclaredFields())
                .filter(field -> field.getName().equals(property.getMember().getName()))
                .findFirst()
                .orElse(null);
    }

    /** Returns the shape behind a name. */
    Shape resolve(Shape shape) {
        return shape instanceof Shape.Named name ? named.getOrDefault(name.name(), shape) : shape;
    }

    private Shape name(JavaType type, boolean sent, Supplier<Shape> definition) {
        Shape.Named found = known.get(new Key(type, sent));
        if (found == null) {
            String name = type.getRawClass().getSimpleName();
            for (int n = 2; named.containsKey(name); n++) {
                name = type.getRawClass().getSimpleName() + n;
            }
            found = new Shape.Named(name);
            known.put(new Key(type, sent), found);
            // A type that refers to itself meets this entry while it is being described.
            named.put(name, new Shape.Fields(List.of()));
            named.put(name, definition.get());
        }
        return found;
    }
}
