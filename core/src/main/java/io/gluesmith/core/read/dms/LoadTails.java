package io.gluesmith.core.read.dms;

import java.time.Instant;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** For each place in a list of LOAD files, what the files from there on are like. One pass from the end finds all of it. */
final class LoadTails {

    private final BitSet whole = new BitSet();
    private final Map<LoadFile.Kind, Integer> lastOfKind = new EnumMap<>(LoadFile.Kind.class);

    LoadTails(List<LoadFile> oldestFirst) {
        Map<String, Segment> segments = new HashMap<>();
        Set<String> unfinished = new HashSet<>();
        for (int i = oldestFirst.size() - 1; i >= 0; i--) {
            LoadFile file = oldestFirst.get(i);
            Segment segment = segments.computeIfAbsent(file.segment(), name -> new Segment());
            segment.prepend(file);
            if (segment.countsFromOne()) {
                unfinished.remove(file.segment());
            } else {
                unfinished.add(file.segment());
            }
            whole.set(i, unfinished.isEmpty());
            lastOfKind.putIfAbsent(file.kind(), i);
        }
    }

    /** Whether the files from here on could be one whole load: each segment has 1, 2, 3 and so on, in that order. */
    boolean countsFromOne(int from) {
        return whole.get(from);
    }

    List<LoadFile.Kind> kinds(int from) {
        return lastOfKind.entrySet().stream()
                .filter(last -> last.getValue() >= from)
                .map(Map.Entry::getKey)
                .toList();
    }

    /** Files of one time may come in any order. */
    private static final class Segment {

        private final Set<Long> counters = new HashSet<>();
        private Instant time = Instant.MAX;
        private long lowest = Long.MAX_VALUE;
        private long lowestOfLater = Long.MAX_VALUE;
        private long highest;
        private boolean disordered;

        void prepend(LoadFile file) {
            if (file.written().isBefore(time)) {
                time = file.written();
                lowestOfLater = lowest;
            }
            long counter = file.counter();
            disordered |= !counters.add(counter) || counter > lowestOfLater;
            lowest = Math.min(lowest, counter);
            highest = Math.max(highest, counter);
        }

        boolean countsFromOne() {
            return !disordered && lowest == 1 && highest == counters.size();
        }
    }
}
