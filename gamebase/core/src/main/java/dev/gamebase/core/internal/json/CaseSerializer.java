package dev.gamebase.core.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializer;
import com.fasterxml.jackson.databind.ser.BeanSerializerBuilder;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.UnknownSerializer;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Writes a case of a sealed type with its name as the first field. */
@SuppressWarnings("serial")
public final class CaseSerializer extends BeanSerializer {
    /** Where cases are named. A writer gives it as its attribute {@code Naming.class}. */
    public enum Naming {
        /** In a field that is declared with the sealed type. */
        DECLARED,
        /** Wherever the declared type does not already tell the case. */
        OPEN,
        /** As {@link #OPEN}, and under {@link #SPARE_TAG} if the case has a field {@code type} of its own. */
        STORED
    }

    static final String SPARE_TAG = "@type";

    private final String name;
    private final boolean hasOwnTag;
    private final boolean declaredSealed;

    private CaseSerializer(BeanSerializer plain, boolean declaredSealed) {
        super(plain);
        this.declaredSealed = declaredSealed;
        name = SealedTypes.nameOf(handledType());
        hasOwnTag = Arrays.stream(_props).anyMatch(field -> field.getName().equals(SealedTypes.TAG));
    }

    static BeanSerializerModifier modifier() {
        return new BeanSerializerModifier() {
            @Override
            public JsonSerializer<?> modifySerializer(
                    SerializationConfig config, BeanDescription bean, JsonSerializer<?> found) {
                if (!SealedTypes.isCase(bean.getBeanClass())) {
                    return found;
                }
                if (found instanceof UnknownSerializer) {
                    return new CaseSerializer(createDummy(bean.getType(), new BeanSerializerBuilder(bean)), false);
                }
                return found instanceof BeanSerializer plain ? new CaseSerializer(plain, false) : found;
            }
        };
    }

    @Override
    public JsonSerializer<?> createContextual(SerializerProvider provider, @Nullable BeanProperty property)
            throws JsonMappingException {
        JsonSerializer<?> found = super.createContextual(provider, property);
        if (property == null || !(found instanceof BeanSerializer plain)) {
            return found;
        }
        JavaType declared = property.getType();
        while (declared.getContentType() != null) {
            declared = declared.getContentType();
        }
        return declared.hasRawClass(handledType())
                ? new Untagged(plain)
                : new CaseSerializer(plain, SealedTypes.isSealed(declared.getRawClass()));
    }

    @Override
    public void serializeWithType(Object bean, JsonGenerator out, SerializerProvider provider, TypeSerializer types)
            throws IOException {
        new Untagged(this).serializeWithType(bean, out, provider, types);
    }

    @Override
    protected void serializeFields(Object bean, JsonGenerator out, SerializerProvider provider) throws IOException {
        Object naming = provider.getAttribute(Naming.class);
        if (hasOwnTag ? naming == Naming.STORED : declaredSealed || naming != Naming.DECLARED) {
            out.writeStringField(hasOwnTag ? SPARE_TAG : SealedTypes.TAG, name);
        }
        super.serializeFields(bean, out, provider);
    }

    private static final class Untagged extends BeanSerializer {
        Untagged(BeanSerializer plain) {
            super(plain);
        }
    }
}
