package dev.gamebase.core.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import dev.gamebase.core.view.Precision;
import dev.gamebase.core.view.ViewKey;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Applies {@link Precision} and {@link ViewKey}. Only views are written with it, since they may hold the state's classes. */
@SuppressWarnings("serial")
final class ViewModule extends SimpleModule {
    private static final int MAX_PLACES = 9;

    /** A larger number has no digits to spare in a double. */
    private static final double MAX_SCALED = 1e15;

    ViewModule() {
        super("views");
        setSerializerModifier(new BeanSerializerModifier() {
            @Override
            public List<BeanPropertyWriter> orderProperties(
                    SerializationConfig config, BeanDescription type, List<BeanPropertyWriter> fields) {
                List<BeanPropertyWriter> written = new ArrayList<>(fields);
                written.sort(Comparator.comparing(field -> field.getAnnotation(ViewKey.class) == null));
                written.replaceAll(field -> {
                    Precision precision = field.getAnnotation(Precision.class);
                    return precision == null ? field : new RoundedField(field, precision.value());
                });
                return written;
            }
        });
    }

    private static final class RoundedField extends BeanPropertyWriter {
        private final int places;

        RoundedField(BeanPropertyWriter field, int places) {
            super(field);
            this.places = places;
            if (places < 0 || places > MAX_PLACES) {
                throw new IllegalArgumentException(
                        "@Precision of " + field.getMember().getFullName() + " must be 0 to " + MAX_PLACES
                                + " decimal places, not " + places);
            }
        }

        @Override
        public void serializeAsField(Object owner, JsonGenerator out, SerializerProvider provider) throws Exception {
            super.serializeAsField(owner, new RoundingGenerator(out, places), provider);
        }

        @Override
        public void serializeAsElement(Object owner, JsonGenerator out, SerializerProvider provider) throws Exception {
            super.serializeAsElement(owner, new RoundingGenerator(out, places), provider);
        }
    }

    private static final class RoundingGenerator extends JsonGeneratorDelegate {
        private final int places;

        /** The nearest declaration holds, so an outer one's generator is passed over. */
        RoundingGenerator(JsonGenerator out, int places) {
            super(out instanceof RoundingGenerator outer ? outer.delegate : out, false);
            this.places = places;
        }

        @Override
        public void writeNumber(double value) throws IOException {
            double scaled = value * Math.pow(10, places);
            if (!(Math.abs(scaled) < MAX_SCALED)) {
                delegate.writeNumber(value);
            } else if (places == 0) {
                delegate.writeNumber(Math.round(scaled));
            } else {
                // A double's own text would have an exponent for small and large values, which no delta adds to.
                BigDecimal rounded =
                        BigDecimal.valueOf(Math.round(scaled), places).stripTrailingZeros();
                delegate.writeNumber(
                        rounded.setScale(Math.max(1, rounded.scale())).toPlainString());
            }
        }

        @Override
        public void writeNumber(float value) throws IOException {
            writeNumber((double) value);
        }

        @Override
        public void writeArray(double[] values, int offset, int length) throws IOException {
            writeStartArray(values, length);
            for (int i = 0; i < length; i++) {
                writeNumber(values[offset + i]);
            }
            writeEndArray();
        }
    }
}
