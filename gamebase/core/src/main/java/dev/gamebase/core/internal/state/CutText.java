package dev.gamebase.core.internal.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Base64;

/** Keeps text that was cut inside a surrogate pair, whose remaining half UTF-8 would turn into a question mark. */
final class CutText {
    static final String KIND = "String";

    private CutText() {}

    static boolean isCut(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }

    static Note noteOf(String text) {
        ByteBuffer chars = ByteBuffer.allocate(text.length() * Character.BYTES);
        chars.asCharBuffer().put(text);
        return new Note(KIND, Base64.getEncoder().encodeToString(chars.array()));
    }

    static String textOf(Note note) {
        return ByteBuffer.wrap(Base64.getDecoder().decode(note.detail()))
                .asCharBuffer()
                .toString();
    }
}
