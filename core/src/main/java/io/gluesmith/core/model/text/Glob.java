package io.gluesmith.core.model.text;

/** Patterns in which {@code *} stands for any characters and {@code ?} for one. */
public final class Glob {
    private Glob() {}

    /** It goes back only to the last star, so no pattern takes more than the product of the two lengths. */
    public static boolean matches(String pattern, String text) {
        int star = -1;
        int resume = 0;
        int at = 0;
        for (int next = 0; next < text.length(); ) {
            if (at < pattern.length() && pattern.charAt(at) == '*') {
                star = at++;
                resume = next;
            } else if (at < pattern.length()
                    && (pattern.charAt(at) == '?' || pattern.charAt(at) == text.charAt(next))) {
                at++;
                next++;
            } else if (star >= 0) {
                at = star + 1;
                next = ++resume;
            } else {
                return false;
            }
        }
        return pattern.chars().skip(at).allMatch(c -> c == '*');
    }
}
