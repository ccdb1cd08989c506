package io.gluesmith.core.model.lake;

import static java.util.Objects.requireNonNullElse;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bucket and a prefix that is empty or ends in a slash. */
public record S3Folder(String bucket, String prefix) {
    private static final Pattern ADDRESS =
            Pattern.compile("s3[an]?://([A-Za-z0-9][A-Za-z0-9._-]{1,254})(?:/(.*))?", Pattern.DOTALL);

    /** Reads {@code s3://bucket/folder}, with or without the final slash. */
    public static Optional<S3Folder> parse(String address) {
        Matcher parts = ADDRESS.matcher(address);
        if (!parts.matches()) {
            return Optional.empty();
        }
        String path = requireNonNullElse(parts.group(2), "");
        return Optional.of(new S3Folder(parts.group(1), path.isEmpty() || path.endsWith("/") ? path : path + "/"));
    }

    /**
     * Like {@link #parse}, for an address that someone typed.
     *
     * @throws IllegalArgumentException saying what an address looks like
     */
    public static S3Folder of(String address) {
        return parse(address)
                .filter(folder -> !("/" + folder.prefix).contains("//"))
                .orElseThrow(() -> new IllegalArgumentException("write it as s3://bucket/folder/"));
    }

    public S3Folder child(String name) {
        return new S3Folder(bucket, prefix + name + "/");
    }

    /** Empty for a bucket's root. */
    public Optional<S3Folder> parent() {
        int end = prefix.lastIndexOf('/', prefix.length() - 2) + 1;
        return prefix.isEmpty() ? Optional.empty() : Optional.of(new S3Folder(bucket, prefix.substring(0, end)));
    }

    /** Its own name, or at the root the bucket's. */
    public String name() {
        return parent().map(parent -> prefix.substring(parent.prefix.length(), prefix.length() - 1))
                .orElse(bucket);
    }

    public String key(String path) {
        return prefix + path;
    }

    /** The key's path within this folder. One that lies elsewhere stays whole. */
    public String pathOf(String key) {
        return key.startsWith(prefix) ? key.substring(prefix.length()) : key;
    }

    /** Whether the other folder is this one or lies within it. */
    public boolean contains(S3Folder other) {
        return bucket.equals(other.bucket) && other.prefix.startsWith(prefix);
    }

    /** How deep the folder is, the bucket being 1. */
    public int depth() {
        return 1 + (int) prefix.chars().filter(c -> c == '/').count();
    }

    public String uri() {
        return "s3://" + bucket + "/" + prefix;
    }
}
