package dev.gamebase.core.internal.random;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** A stream of random bits from SHA-256 in counter mode. It can be continued from just a seed and a position. */
public final class RandomStream {
    private static final int LONGS_PER_BLOCK = 4;

    private final MessageDigest sha256;
    private final byte[] key;
    private ByteBuffer block = ByteBuffer.allocate(0);
    private long blockIndex = -1;

    /** Creates a stream. Streams with the same seed and different purposes cannot be predicted from each other. */
    public RandomStream(String seed, String purpose) {
        key = (purpose + ":" + seed).getBytes(StandardCharsets.UTF_8);
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Returns the 64 bits at a position, counted from 0. */
    public long at(long position) {
        long index = position / LONGS_PER_BLOCK;
        if (index != blockIndex) {
            sha256.update(key);
            block = ByteBuffer.wrap(
                    sha256.digest(ByteBuffer.allocate(Long.BYTES).putLong(index).array()));
            blockIndex = index;
        }
        return block.getLong((int) (position % LONGS_PER_BLOCK) * Long.BYTES);
    }
}
