package dev.gamebase.runtime.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.gamebase.core.Refusal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;

/** Serves a text that may be larger than a Lambda's response: compressed, or in ranges. */
final class Downloads {
    private static final Pattern RANGE = Pattern.compile("bytes=(\\d{1,9})-(\\d{1,9})?");

    private Downloads() {}

    static ApiResponse of(ApiRequest request, String contentType, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        Matcher range = RANGE.matcher(request.header("Range").orElse(""));
        if (range.matches()) {
            return part(range, contentType, bytes);
        }
        ApiResponse whole = new ApiResponse(200).header("accept-ranges", "bytes");
        if (bytes.length <= ApiResponse.MAX_TEXT_BYTES) {
            return whole.text(contentType, text);
        }
        if (request.header("Accept-Encoding").orElse("").contains("gzip")) {
            byte[] packed = gzip(bytes);
            if (packed.length <= ApiResponse.MAX_BYTES) {
                return whole.bytes(contentType, packed).header("content-encoding", "gzip");
            }
        }
        if (bytes.length <= ApiResponse.MAX_BYTES) {
            return whole.bytes(contentType, bytes);
        }
        throw new Refusal(
                ApiResponse.TOO_LARGE,
                "This file has " + bytes.length + " bytes, and a response at most 4 MB."
                        + " Send 'Accept-Encoding: gzip', or fetch it in parts with 'Range: bytes=FIRST-'");
    }

    private static ApiResponse part(Matcher range, String contentType, byte[] bytes) {
        int first = Integer.parseInt(range.group(1));
        int last = Math.min(bytes.length, first + ApiResponse.MAX_BYTES) - 1;
        if (range.group(2) != null) {
            last = Math.min(last, Integer.parseInt(range.group(2)));
        }
        if (first > last) {
            return new ApiResponse(416).header("content-range", "bytes */" + bytes.length);
        }
        return new ApiResponse(206)
                .bytes(contentType, Arrays.copyOfRange(bytes, first, last + 1))
                .header("content-range", "bytes " + first + "-" + last + "/" + bytes.length);
    }

    private static byte[] gzip(byte[] bytes) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
