package dev.gamebase.core.internal.types;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonArrayFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonBooleanFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonFormatVisitorWrapper;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonIntegerFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonNumberFormatVisitor;
import com.fasterxml.jackson.databind.jsonFormatVisitors.JsonStringFormatVisitor;
import java.time.OffsetTime;
import java.time.temporal.TemporalAccessor;
import org.jspecify.annotations.Nullable;

/** Asks a serializer which kind of JSON value it writes. */
final class FormatProbe extends JsonFormatVisitorWrapper.Base {
    private Shape shape = Shape.Scalar.UNKNOWN;

    private FormatProbe(SerializerProvider provider) {
        super(provider);
    }

    static Shape shapeOf(JsonSerializer<?> serializer, JavaType type, SerializerProvider provider)
            throws JsonMappingException {
        FormatProbe probe = new FormatProbe(provider);
        serializer.acceptJsonFormatVisitor(probe, type);
        return probe.shape;
    }

    @Override
    public @Nullable JsonStringFormatVisitor expectStringFormat(JavaType type) {
        shape = Shape.Scalar.STRING;
        return null;
    }

    @Override
    public @Nullable JsonIntegerFormatVisitor expectIntegerFormat(JavaType type) {
        shape = Shape.Scalar.INTEGER;
        return null;
    }

    @Override
    public @Nullable JsonNumberFormatVisitor expectNumberFormat(JavaType type) {
        shape = Shape.Scalar.NUMBER;
        return null;
    }

    @Override
    public @Nullable JsonBooleanFormatVisitor expectBooleanFormat(JavaType type) {
        shape = Shape.Scalar.BOOLEAN;
        return null;
    }

    /** The only arrays that are no containers are local dates and times. */
    @Override
    public @Nullable JsonArrayFormatVisitor expectArrayFormat(JavaType type) {
        shape = new Shape.ListOf(
                type.isTypeOrSubTypeOf(TemporalAccessor.class) && !type.hasRawClass(OffsetTime.class)
                        ? Shape.Scalar.INTEGER
                        : Shape.Scalar.UNKNOWN);
        return null;
    }
}
