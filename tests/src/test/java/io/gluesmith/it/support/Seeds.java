package io.gluesmith.it.support;

import java.util.Random;
import java.util.stream.IntStream;

/**
 * The seeds of a generated test. An ordinary run always takes the same few, and {@code -Dgluesmith.full} takes many
 * fresh ones. {@code -Dgluesmith.firstSeed} and {@code -Dgluesmith.seeds} say where to start and how many to take.
 *
 * @param first that of an ordinary run
 * @param usual how many an ordinary run takes
 * @param full how many a full run takes
 */
public record Seeds(int first, int usual, int full) {

    /** The first seed of each lake, where one lake takes so many seeds in a row. */
    public IntStream forLakesOf(int size) {
        boolean isFull = Boolean.getBoolean("gluesmith.full");
        int from = Integer.getInteger("gluesmith.firstSeed", isFull ? new Random().nextInt(1_000_000_000) : first);
        int count = Integer.getInteger("gluesmith.seeds", isFull ? full : usual);
        System.out.printf("To repeat these lakes: -Dgluesmith.firstSeed=%s -Dgluesmith.seeds=%s%n", from, count);
        return IntStream.iterate(from, seed -> seed < from + count, seed -> seed + size);
    }
}
